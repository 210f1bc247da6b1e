//! `import`: paths start at the importing file, and each module runs once for a script.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rhai::{Engine, EvalAltResult, Module, ModuleResolver, Position, Scope};

use super::explain::or_else;
use super::problem::{Fallible, Problem};
use super::session::Session;
use super::sources::Source;
use crate::support::{files, suggest};

/// The modules met so far; one that is still loading is `None`.
pub(super) type Modules = HashMap<PathBuf, Option<Rc<Module>>>;

pub(super) struct Resolver(pub(super) Rc<Session>);

impl ModuleResolver for Resolver {
    fn resolve(
        &self,
        engine: &Engine,
        _: Option<&str>,
        name: &str,
        at: Position,
    ) -> Fallible<Rc<Module>> {
        let Self(session) = self;
        let importer = session.locate(at);
        let path = find(importer.as_ref().map_or(Path::new("."), |at| at.source.folder()), name);
        let load = || {
            let path = path?;
            if let Some(known) = session.modules.borrow().get(&path) {
                let circle = Problem::misuse(format!(
                    "`{name}` imports itself, directly or through other modules"
                ));
                return known
                    .clone()
                    .ok_or_else(|| circle.help("move what they share into a third module").into());
            }
            session.modules.borrow_mut().insert(path.clone(), None);
            let loaded = evaluate(engine, session, &path);
            let mut modules = session.modules.borrow_mut();
            match &loaded {
                Ok(module) => modules.insert(path, Some(module.clone())),
                Err(_) => modules.remove(&path),
            };
            loaded
        };
        load().map_err(|error| EvalAltResult::ErrorInModule(name.to_owned(), error, at).into())
    }
}

fn evaluate(engine: &Engine, session: &Session, path: &Path) -> Fallible<Rc<Module>> {
    let code = session.sources.borrow_mut().compile(engine, &Scope::new(), Source::read(path)?)?;
    Module::eval_ast_as_new(Scope::new(), &code, engine).map(Rc::new)
}

/// The file that `import "name"` means in `folder`.
#[expect(clippy::result_large_err, reason = "called once for each import")]
pub(super) fn find(folder: &Path, name: &str) -> Result<PathBuf, Problem> {
    let (parent, stem) =
        name.rsplit_once('/').map_or(("", name), |(parent, stem)| (&name[..=parent.len()], stem));
    let stem = stem.strip_suffix(".rhai").unwrap_or(stem);
    let siblings = files::list(&folder.join(parent), "rhai").unwrap_or_default();
    if let Some(path) = siblings.iter().find(|path| files::stem(path) == stem) {
        return Ok(path.canonicalize().unwrap_or_else(|_| path.clone()));
    }
    let in_lib = files::list(&folder.join("lib"), "rhai").unwrap_or_default();
    let named = |prefix: &str, paths: &[PathBuf]| -> Vec<String> {
        paths.iter().map(|path| format!("{prefix}{}", files::stem(path))).collect()
    };
    let nearest =
        suggest::nearest(name, [named(parent, &siblings), named("lib/", &in_lib)].concat());
    let missing = format!(
        "cannot import `{name}`: there is no {parent}{stem}.rhai in {}",
        files::display(folder)
    );
    Err(Problem::misuse(missing)
        .help(or_else(nearest, "an import starts from the folder of the file that has it")))
}
