//! A [`Console`]: a host that takes a script one entry at a time, for the REPL.

use std::path::{Path, PathBuf};

use rhai::{AST, Dynamic, Expr, FnAccess, LexError, ParseErrorType, Scope, Stmt};
use serde_json::Value;

use super::host::contained;
use super::problem::Fallible;
use super::{Catalog, Failure, Host, Source, Verdict, imports, json};

pub(crate) struct Console {
    host: Host,
    scope: Scope<'static>,
    /// The functions and closures of earlier entries.
    functions: AST,
    /// Where imports and paths start.
    folder: PathBuf,
    /// The functions of imported modules as `module::name`, each with its help.
    imported: Vec<(String, String)>,
    entries: usize,
}

impl Console {
    pub(crate) fn new(host: Host, folder: &Path) -> Self {
        host.begin();
        Self {
            host,
            scope: Scope::new(),
            functions: AST::empty(),
            folder: folder.to_owned(),
            imported: Vec::new(),
            entries: 0,
        }
    }

    /// Runs an entry. Its value comes back with the verdict, as JSON where it has such a form.
    pub(crate) fn enter(&mut self, code: &str) -> (Verdict, Value) {
        self.entries += 1;
        self.run(format!("entry {}", self.entries), code)
    }

    /// Like [`Self::enter`], for code that the user did not type.
    pub(crate) fn ask(&mut self, code: &str) -> (Verdict, Value) {
        let (mut verdict, value) = self.run("the REPL".into(), code);
        if let Verdict::Failed(failure) = &mut verdict {
            failure.trail.retain(|at| at.source.text != code);
        }
        (verdict, value)
    }

    fn run(&mut self, name: String, code: &str) -> (Verdict, Value) {
        self.host.start_clock();
        self.host.session.script.borrow_mut().last_read = None;
        self.host.session.script.borrow_mut().last_pane = None;
        let variables = self.scope.len();
        let (value, result) = match self.evaluate(name, code) {
            Ok(value) => (self.presentable(&value), Ok(())),
            Err(error) => (Value::Null, Err(error)),
        };
        let verdict = self.host.judge(result, &self.scope);
        // A failed entry is not saved, so later ones must not come to depend on it.
        if !matches!(verdict, Verdict::Passed) {
            self.scope.rewind(variables);
        }
        (verdict, value)
    }

    fn evaluate(&mut self, name: String, code: &str) -> Fallible<Dynamic> {
        let source = Source { path: self.folder.join(&name), name, text: code.to_owned() };
        let Host { engine, session } = &mut self.host;
        let entry = session.sources.borrow_mut().compile(engine, &self.scope, source)?;
        let whole = self.functions.merge(&entry);
        // Kept even if the entry fails, since a `defer` or a variable may already hold a closure.
        self.functions = whole.clone_functions_only();
        let value = contained(|| engine.eval_ast_with_scope(&mut self.scope, &whole))?;

        // Rhai forgets imports at the end of a run.
        for statement in entry.statements() {
            if let Stmt::Import(import, _) = statement
                && let (Expr::StringConstant(path, at), alias) = &**import
            {
                let module = engine.module_resolver().resolve(engine, None, path, *at)?;
                let file = imports::find(&self.folder, path)?;
                for function in engine.compile(Source::read(&file)?.text)?.iter_functions() {
                    if function.access == FnAccess::Public && !function.name.contains('$') {
                        let name = format!("{}::{}", alias.name, function.name);
                        let comments = function.comments.iter().flat_map(|comment| comment.lines());
                        let comments: String = comments
                            .map(|line| format!("\n   {}", line.trim_start_matches('/')))
                            .collect();
                        self.imported.push((
                            name.clone(),
                            format!("{name}({}){comments}", function.params.join(", ")),
                        ));
                    }
                }
                engine.register_static_module(alias.name.as_str(), module);
            }
        }
        Ok(value)
    }

    fn presentable(&self, value: &Dynamic) -> Value {
        match json::to_value(value) {
            Ok(json) => json,
            Err(_) => {
                let mut scope = Scope::new();
                scope.push_dynamic("value", value.clone());
                self.host
                    .engine
                    .eval_expression_with_scope::<String>(&mut scope, "value.to_debug()")
                    .unwrap_or_default()
                    .into()
            }
        }
    }

    pub(crate) fn catalog(&self) -> Catalog {
        Catalog::of(&self.host.engine)
    }

    /// The variables, functions and module members that entries have defined.
    pub(crate) fn own_names(&self) -> Vec<String> {
        let functions = self
            .functions
            .iter_functions()
            .map(|function| function.name)
            .filter(|name| !name.contains('$'));
        let variables = self.scope.iter_raw().map(|(name, ..)| name);
        variables
            .chain(functions)
            .map(str::to_owned)
            .chain(self.imported.iter().map(|(name, _)| name.clone()))
            .collect()
    }

    /// The doc comments of a module's function, or of all of a module's.
    pub(crate) fn module_help(&self, name: &str) -> Option<String> {
        let matching = self
            .imported
            .iter()
            .filter(|(known, _)| known == name || known.starts_with(&format!("{name}::")));
        let help: std::collections::BTreeSet<_> = matching.map(|(_, help)| help.as_str()).collect();
        (!help.is_empty()).then(|| Vec::from_iter(help).join("\n"))
    }

    /// Runs the `defer` blocks, and stops what the entries launched.
    pub(crate) fn finish(self) -> Option<Box<Failure>> {
        self.host.clean_up()
    }
}

/// Whether `code` stops in the middle of something, so that more lines should follow.
pub(crate) fn is_incomplete(code: &str) -> bool {
    // The extra line tells an error at the end of the input from one in the last line typed.
    let padded = format!("{code}\n ");
    let mut engine = rhai::Engine::new_raw();
    engine.set_max_expr_depths(super::host::MAX_NESTING, super::host::MAX_NESTING);
    engine.compile(&padded).is_err_and(|error| match error.err_type() {
        ParseErrorType::BadInput(LexError::UnterminatedString) => {
            code.matches('`').count() % 2 == 1
        }
        ParseErrorType::UnexpectedEOF => true,
        _ => error.position().line().is_none_or(|line| line >= padded.lines().count()),
    })
}
