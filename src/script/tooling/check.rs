//! The static check: follows scripts through their imports, and inspects each file once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rhai::{AST, Engine, Scope};

use super::catalog::Catalog;
use super::inspector::Inspector;
use super::names::Names;
use crate::data::{Failure, Script, Source};
use crate::script::errors::thrown::Fallible;
use crate::script::host::Host;
use crate::script::interpreter::Interpreter;
use crate::script::library::Audience;
use crate::script::role::Role;
use crate::script::source::{CodeKind, find_module};
use crate::support::files;

impl Host {
    /// The mistakes in `scripts` and in all that they import, each reported once.
    pub(crate) fn check(&self, scripts: &[PathBuf]) -> Vec<Failure> {
        let mut every_role = Engine::new_raw();
        for (_, module) in &self.suite.library.0 {
            every_role.register_global_module(module.clone());
        }
        let mut checker =
            Checker { catalog: Catalog::of(&every_role), seen: HashMap::new(), found: Vec::new() };
        for script in scripts {
            let interpreter =
                Interpreter::new(Script::at(script.clone()), Role::console(), &self.suite);
            checker.file(&interpreter, &files::real_path_or_same(script), audience_of(script));
        }
        checker.found
    }
}

/// The functions that a script has by its place in a suite, where that settles it.
fn audience_of(script: &Path) -> Option<Audience> {
    let folder = files::parent(script);
    if files::stem(script).eq_ignore_ascii_case("suite") {
        Some(Audience::Declarations)
    } else if folder.ends_with("faults") {
        Some(Audience::Faults)
    } else {
        folder.join("suite.rhai").exists().then_some(Audience::All)
    }
}

struct Checker {
    catalog: Catalog,
    /// `None` for a file that does not compile, or is still being checked.
    seen: HashMap<PathBuf, Option<Rc<Names>>>,
    found: Vec<Failure>,
}

impl Checker {
    /// Checks the file at `path`, which `script` is or imports.
    fn file(
        &mut self,
        script: &Interpreter,
        path: &Path,
        audience: Option<Audience>,
    ) -> Option<Rc<Names>> {
        let is_imported = path != files::real_path_or_same(&script.context.script.path);
        if let Some(known) = self.seen.get(path) {
            return known.clone();
        }
        self.seen.insert(path.to_owned(), None);
        let explain = |error: rhai::EvalAltResult| script.judge().explain(&error, &Scope::new());
        let is_module = audience.is_none() && files::parent(path).ends_with("lib");
        let kind = if is_module || is_imported { CodeKind::Module } else { CodeKind::Script };
        let code =
            parse(script, path, kind).map_err(|error| self.found.push(explain(*error))).ok()?;
        let names =
            Rc::new(Names::of(&code, |name, at| match find_module(files::parent(path), name) {
                Ok(module) => self.file(script, &module, None),
                Err(problem) => {
                    self.found.push(Failure::new(problem, script.context.locate(at)));
                    None
                }
            }));

        let library = &script.context.suite.library;
        let inspector = Inspector { catalog: &self.catalog, library, audience, names: &names };
        let mut mistakes = Vec::new();
        code.walk(&mut |nodes| {
            mistakes.extend(inspector.inspect(nodes));
            true
        });
        mistakes.sort_by_key(|(_, at)| (at.line(), at.position()));
        self.found.extend(
            mistakes
                .into_iter()
                .map(|(problem, at)| Failure::new(problem, script.context.locate(at))),
        );
        self.seen.insert(path.to_owned(), Some(names.clone()));
        Some(names)
    }
}

fn parse(script: &Interpreter, path: &Path, kind: CodeKind) -> Fallible<AST> {
    script.context.sources.borrow_mut().parse(
        &script.engine,
        &Scope::new(),
        Source::read(path)?,
        kind,
    )
}
