//! A [`Console`]: a script that comes one entry at a time, for the REPL.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use rhai::{AST, Dynamic, Expr, FnAccess, Scope, Stmt};
use serde_json::Value;

use super::errors::thrown::{Fallible, catch_panic};
use super::handles::Pane;
use super::host::Host;
use super::interpreter::Interpreter;
use super::json;
use super::limits::CASE_TIMEOUT;
use super::role::Role;
use super::settings::{Settings, Target};
use super::source::{CodeKind, find_module};
use super::tooling::catalog::Catalog;
use crate::data::{CaseEvent, Failure, Problem, Script, Source, Verdict};
use crate::nebula::{Driver, DriverError, Screen, Start};

const MAX_UNDO: usize = 100;

pub(crate) struct Console {
    /// What `app()` is.
    pub(crate) app: Driver,
    interpreter: Interpreter,
    definitions: Definitions,
    /// The definitions before each recent successful entry, for `undo`.
    history: VecDeque<Definitions>,
    /// The functions of imported modules as `module::name`, each with its help.
    imported: Vec<(String, String)>,
    // Dropped last, which ends a launched app.
    host: Host,
}

/// The variables, functions and closures of earlier entries.
#[derive(Clone)]
struct Definitions {
    scope: Scope<'static>,
    functions: AST,
}

/// The result of an entry.
pub(crate) struct Entered {
    pub(crate) verdict: Verdict,
    pub(crate) warnings: Vec<Failure>,
    /// As JSON where it has such a form.
    pub(crate) value: Value,
    /// The runtime and the id, if the value is a pane.
    pub(crate) pane: Option<(Driver, i64)>,
}

impl Console {
    /// Launches or reaches the runtime. Imports and paths start in `folder`.
    pub(crate) fn start(
        settings: &Settings,
        folder: &Path,
        observer: impl Fn(&CaseEvent) + 'static,
    ) -> Result<Self, Box<Problem>> {
        let reach = || -> Result<Driver, DriverError> {
            match &settings.target {
                Target::Attach(live) => Ok(Driver::attach(live.clone())),
                Target::Launch(launch) => {
                    let app = Driver::prepare(launch.clone())?;
                    app.start(&settings.interrupt.deadline(std::time::Duration::MAX), Start::Fresh)
                        .map(|()| app)
                }
            }
        };
        let (host, app) = (Host::new(settings.clone(), observer), reach().map_err(Problem::from)?);
        let _ = host.suite.app.set(Ok(app.clone()));
        Ok(Self {
            app,
            interpreter: Interpreter::new(
                Script::at(folder.join("entry")),
                Role::console(),
                &host.suite,
            ),
            definitions: Definitions { scope: Scope::new(), functions: AST::empty() },
            history: VecDeque::new(),
            imported: Vec::new(),
            host,
        })
    }

    pub(crate) fn enter(&mut self, source: Source) -> Entered {
        let Settings { interrupt, timeout, .. } = &self.host.suite.settings;
        let context = self.interpreter.context.clone();
        context.case().start_block(interrupt.deadline(timeout.unwrap_or(CASE_TIMEOUT)));
        context.case().clues.last_at_pane = None;
        let before = self.definitions.clone();
        let (value, result) = match self.evaluate(source) {
            Ok(value) => (value, Ok(())),
            Err(error) => (Dynamic::UNIT, Err(error)),
        };
        let verdict = self.interpreter.judge().verdict(result, &self.definitions.scope);
        match verdict {
            Verdict::Passed => self.history.push_front(before),
            // A failed entry is not saved, so later ones must not come to depend on it.
            _ => drop(self.definitions.scope.rewind(before.scope.len())),
        }
        self.history.truncate(MAX_UNDO);
        let warnings = std::mem::take(&mut context.case().record.warnings);
        let pane = value.read_lock::<Pane>().map(|pane| (pane.window.driver.clone(), pane.id));
        Entered { verdict, warnings, value: self.presentable(&value), pane }
    }

    /// Puts the variables and functions back as they were before the last entry that succeeded.
    pub(crate) fn undo(&mut self) {
        if let Some(before) = self.history.pop_front() {
            // A `defer` may still hold one of the entry's closures.
            let closures = self
                .definitions
                .functions
                .clone_functions_only_filtered(|_, _, _, name, _| name.contains('$'));
            self.definitions =
                Definitions { functions: closures.merge(&before.functions), ..before };
        }
    }

    fn evaluate(&mut self, source: Source) -> Fallible<Dynamic> {
        let (Interpreter { engine, context }, Definitions { scope, functions }) =
            (&mut self.interpreter, &mut self.definitions);
        let folder = source.folder().to_owned();
        let entry = context.sources.borrow_mut().compile(engine, scope, source, CodeKind::Query)?;
        let whole = functions.merge(&entry);
        // Kept even if the entry fails, since a `defer` or a variable may already hold a closure.
        *functions = whole.clone_functions_only();
        let value = catch_panic(|| engine.eval_ast_with_scope(scope, &whole))?;

        // Rhai forgets imports at the end of a run.
        for statement in entry.statements() {
            if let Stmt::Import(import, _) = statement
                && let (Expr::StringConstant(path, at), alias) = &**import
            {
                let module = engine.module_resolver().resolve(engine, None, path, *at)?;
                let code = engine.compile(Source::read(&find_module(&folder, path)?)?.text)?;
                self.imported.extend(module_help(&alias.name, &code));
                engine.register_static_module(alias.name.as_str(), module);
            }
        }
        Ok(value)
    }

    fn presentable(&self, value: &Dynamic) -> Value {
        // A screen has a JSON form, but is easier to read as it is drawn.
        let is_screen = value.is::<Screen>();
        json::to_value(value).ok().filter(|_| !is_screen).unwrap_or_else(|| {
            let mut scope = Scope::new();
            scope.push_dynamic("value", value.clone());
            let shown = self
                .interpreter
                .engine
                .eval_expression_with_scope::<String>(&mut scope, "value.to_debug()");
            shown.unwrap_or_default().into()
        })
    }

    pub(crate) fn catalog(&self) -> Catalog {
        Catalog::of(&self.interpreter.engine)
    }

    /// The variables, functions and module members that entries have defined.
    pub(crate) fn own_names(&self) -> Vec<String> {
        let Definitions { scope, functions } = &self.definitions;
        let functions = functions
            .iter_functions()
            .map(|function| function.name)
            .filter(|name| !name.contains('$'));
        let names = scope.iter_raw().map(|(name, ..)| name).chain(functions).map(str::to_owned);
        names.chain(self.imported.iter().map(|(name, _)| name.clone())).collect()
    }

    /// Each variable that entries have defined, with the name of its value's type.
    pub(crate) fn variable_types(&self) -> BTreeMap<String, String> {
        let type_of = |value: &Dynamic| self.interpreter.engine.map_type_name(value.type_name());
        let mut types = BTreeMap::new();
        // The scope gives the newest variable first, and that hides any older one of its name.
        for (name, _, value) in self.definitions.scope.iter_raw() {
            types.entry(name.to_owned()).or_insert_with(|| type_of(value).to_owned());
        }
        types
    }

    /// The doc comments of a module's function, or of all of a module's.
    pub(crate) fn module_help(&self, name: &str) -> Option<String> {
        let matching = self
            .imported
            .iter()
            .filter(|(known, _)| known == name || known.starts_with(&format!("{name}::")));
        let help: BTreeSet<_> = matching.map(|(_, help)| help.as_str()).collect();
        (!help.is_empty()).then(|| Vec::from_iter(help).join("\n"))
    }

    /// Runs the `defer` blocks, and stops what the entries launched.
    pub(crate) fn finish(self) -> Option<Failure> {
        self.interpreter.context.case().record.known_failure = None;
        self.interpreter.judge().close(Verdict::Passed).failure().cloned()
    }
}

/// Each public function of a module as `alias::name`, with its help.
fn module_help(alias: &str, code: &AST) -> Vec<(String, String)> {
    let public = code
        .iter_functions()
        .filter(|function| function.access == FnAccess::Public && !function.name.contains('$'));
    let described = public.map(|function| {
        let name = format!("{alias}::{}", function.name);
        let comments = function.comments.iter().flat_map(|comment| comment.lines());
        let comments: String =
            comments.map(|line| format!("\n   {}", line.trim_start_matches('/'))).collect();
        (name.clone(), format!("{name}({}){comments}", function.params.join(", ")))
    });
    described.collect()
}
