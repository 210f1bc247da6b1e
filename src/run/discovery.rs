//! Loads a [`Suite`]: the scripts of a folder, in the order that its `suite.rhai` declares.

use std::path::{Path, PathBuf};

use globset::Glob;

use super::inner_suites::is_definitions;
use crate::data::{CommandError, Failure, Location, Problem, Script, Source, Suite};
use crate::script::{Declarations, Host, Named, Settings};
use crate::support::files;
use crate::support::suggest::{nearest, suggestion_or};

const DECLARATIONS: &str = "suite";

pub(crate) fn load_suite(folder: &Path, settings: &Settings) -> Result<Suite, CommandError> {
    let folder = files::real_path(folder)?;
    let (declaring, paths): (Vec<_>, Vec<PathBuf>) =
        files::list(&folder, "rhai")?.into_iter().partition(|path| is_declarations(path));
    let declarations = match declaring.first() {
        Some(path) => Host::quiet(settings).declarations(path)?,
        None => Declarations::default(),
    };
    let mut scripts =
        Vec::from_iter(paths.into_iter().filter(|path| !is_definitions(path)).map(Script::at));
    scripts.sort_by(|a, b| a.name.cmp(&b.name));

    let mut builder = SuiteBuilder { scripts, mistakes: Vec::new() };
    builder.refuse_duplicate_names();
    if let Some(order) = &declarations.order {
        let start =
            declaring.first().and_then(|path| Source::read(path).ok()).map(Location::start_of);
        builder.order(order, order.first().and_then(|first| first.location.clone()).or(start));
    }
    for name in &declarations.critical {
        builder.update(name, |script| script.is_critical = true);
    }
    for (name, tier) in &declarations.tiers {
        builder.update(name, |script| script.tiers.push(tier.clone()));
    }
    if !builder.mistakes.is_empty() {
        return Err(builder.mistakes.into());
    }
    let Declarations { goldens, is_strict, is_isolated, warnings, .. } = declarations;
    Ok(Suite {
        name: name_of(&folder),
        folder,
        scripts: builder.scripts,
        goldens,
        is_strict,
        is_isolated,
        warnings,
    })
}

pub(super) fn name_of(folder: &Path) -> String {
    folder.file_name().map_or("suite".into(), |name| name.to_string_lossy().into_owned())
}

pub(super) fn is_declarations(path: &Path) -> bool {
    files::stem(path).eq_ignore_ascii_case(DECLARATIONS)
}

/// Applies declarations to scripts, and collects the mistakes in them.
struct SuiteBuilder {
    scripts: Vec<Script>,
    mistakes: Vec<Failure>,
}

impl SuiteBuilder {
    fn refuse_duplicate_names(&mut self) {
        for pair in self.scripts.windows(2).filter(|pair| pair[0].name == pair[1].name) {
            let message = format!(
                "{} and {} have the same name",
                files::display(&pair[0].path),
                files::display(&pair[1].path)
            );
            self.mistakes
                .push(Failure::new(Problem::mistake(message).help("rename one of them"), None));
        }
    }

    fn order(&mut self, order: &[Named], declared_at: Option<Location>) {
        let mut places: Vec<Option<usize>> = vec![None; self.scripts.len()];
        // A name takes precedence over a glob, whichever comes first.
        let (globs, names): (Vec<_>, Vec<_>) =
            order.iter().enumerate().partition(|(_, named)| is_glob(&named.name));
        for (place, named) in names.into_iter().chain(globs) {
            for index in self.matching(named) {
                if places[index].is_some() && !is_glob(&named.name) {
                    self.mistake(
                        named,
                        Problem::mistake(format!("`{}` is in the order twice", named.name))
                            .help("remove one"),
                    );
                }
                places[index].get_or_insert(place);
            }
        }
        for (script, _) in self.scripts.iter().zip(&places).filter(|(_, place)| place.is_none()) {
            let problem =
                Problem::mistake(format!("the order leaves out {}", files::display(&script.path)));
            let help =
                format!("add \"{}\" to it, or \"*\" for all that are not named", script.name);
            self.mistakes.push(Failure::new(problem.help(help), declared_at.clone()));
        }
        let mut placed: Vec<_> =
            places.into_iter().zip(std::mem::take(&mut self.scripts)).collect();
        placed.sort_by_key(|(place, _)| *place);
        self.scripts = placed.into_iter().map(|(_, script)| script).collect();
    }

    fn update(&mut self, named: &Named, change: impl Fn(&mut Script)) {
        for index in self.matching(named) {
            change(&mut self.scripts[index]);
        }
    }

    /// The indices of the scripts that `named` covers. A glob may cover none, but a name may not.
    fn matching(&mut self, named: &Named) -> Vec<usize> {
        let Named { name, .. } = named;
        if !is_glob(name) {
            let found = self.scripts.binary_search_by(|script| script.name.cmp(name)).ok();
            let found =
                found.or_else(|| self.scripts.iter().position(|script| script.name == *name));
            if found.is_none() {
                let names = self.scripts.iter().map(|script| &script.name);
                let help = suggestion_or(nearest(name, names), "create it, or take the name out");
                self.mistake(
                    named,
                    Problem::mistake(format!("there is no {name}.rhai in this suite")).help(help),
                );
            }
            return found.into_iter().collect();
        }
        match Glob::new(name).map(|glob| glob.compile_matcher()) {
            Ok(glob) => (0..self.scripts.len())
                .filter(|&index| glob.is_match(&self.scripts[index].name))
                .collect(),
            Err(error) => {
                self.mistake(
                    named,
                    Problem::mistake(error).help("a glob has `*`, `?`, `[abc]` or `{a,b}`"),
                );
                Vec::new()
            }
        }
    }

    fn mistake(&mut self, named: &Named, problem: Problem) {
        self.mistakes.push(Failure::new(problem, named.location.clone()));
    }
}

fn is_glob(name: &str) -> bool {
    name.contains(['*', '?', '[', '{'])
}
