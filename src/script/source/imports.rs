//! `import`: paths start at the importing file, and each module runs once for a script.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rhai::{Engine, EvalAltResult, Module, ModuleResolver, Position, Scope};

use super::CodeKind;
use super::same_names::{BARRIER, barrier};
use super::sources::Sources;
use crate::data::{Problem, Source};
use crate::script::errors::thrown::Fallible;
use crate::support::suggest::suggestion_or;
use crate::support::{files, suggest};

pub(in crate::script) struct Resolver(pub(in crate::script) Rc<RefCell<Sources>>);

impl ModuleResolver for Resolver {
    fn resolve(
        &self,
        engine: &Engine,
        _: Option<&str>,
        name: &str,
        at: Position,
    ) -> Fallible<Rc<Module>> {
        if name == BARRIER {
            return Ok(barrier());
        }
        let importer = self.0.borrow().locate(at);
        let folder = importer.as_ref().map_or(Path::new("."), |at| at.source.folder());
        let loaded = self.load(engine, folder, name);
        loaded.map_err(|error| EvalAltResult::ErrorInModule(name.to_owned(), error, at).into())
    }
}

impl Resolver {
    fn load(&self, engine: &Engine, folder: &Path, name: &str) -> Fallible<Rc<Module>> {
        let Self(sources) = self;
        let path = find_module(folder, name).inspect_err(|_| {
            // So that `--watch` reruns the script once the module is there.
            let missing = format!("{}.rhai", name.trim_end_matches(".rhai"));
            sources.borrow_mut().inputs.insert(folder.join(missing));
        })?;
        if let Some(known) = sources.borrow().modules.get(&path) {
            let circle = Problem::mistake(format!(
                "`{name}` imports itself, directly or through other modules"
            ));
            return known
                .clone()
                .ok_or_else(|| circle.help("move what they share into a third module").into());
        }
        sources.borrow_mut().modules.insert(path.clone(), None);
        let loaded = self.evaluate(engine, &path);
        let modules = &mut sources.borrow_mut().modules;
        match &loaded {
            Ok(module) => modules.insert(path, Some(module.clone())),
            Err(_) => modules.remove(&path),
        };
        loaded
    }

    fn evaluate(&self, engine: &Engine, path: &Path) -> Fallible<Rc<Module>> {
        self.0.borrow_mut().inputs.insert(path.to_owned());
        let code = self.0.borrow_mut().compile(
            engine,
            &Scope::new(),
            Source::read(path)?,
            CodeKind::Module,
        )?;
        Module::eval_ast_as_new(Scope::new(), &code, engine).map(Rc::new)
    }
}

/// The file that `import "name"` means in `folder`.
#[expect(clippy::result_large_err, reason = "called once for each import")]
pub(in crate::script) fn find_module(folder: &Path, name: &str) -> Result<PathBuf, Problem> {
    let (parent, stem) =
        name.rsplit_once('/').map_or(("", name), |(parent, stem)| (&name[..=parent.len()], stem));
    let stem = stem.strip_suffix(".rhai").unwrap_or(stem);
    let siblings = files::list(&folder.join(parent), "rhai").unwrap_or_default();
    if let Some(path) = siblings.iter().find(|path| files::stem(path) == stem) {
        return Ok(files::real_path_or_same(path));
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
    Err(Problem::mistake(missing)
        .help(suggestion_or(nearest, "an import starts from the folder of the file that has it")))
}
