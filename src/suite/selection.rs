//! From paths, filters and tiers (a [`Choice`]) to the scripts to run (a [`Selection`]).

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use globset::{Glob, GlobSet};

use super::discovery::is_declarations;
use super::{CompiledIn, Script, Suite, SuiteError};
use crate::script::Settings;
use crate::support::files;
use crate::support::suggest::did_you_mean;

const DEFAULT_SUITES: [&str; 2] = ["cases", "matrices"];

/// Some or all of one suite's scripts, in its order.
#[derive(Debug, Clone)]
pub(crate) struct Selection {
    pub(crate) suite: Suite,
    pub(crate) scripts: Vec<Script>,
}

impl Selection {
    /// Whether a script is left out that a plain run of the suite has.
    pub(crate) fn is_partial(&self) -> bool {
        let untiered =
            |scripts: &[Script]| scripts.iter().filter(|script| script.tiers.is_empty()).count();
        untiered(&self.scripts) < untiered(&self.suite.scripts)
    }
}

#[derive(Default)]
pub(crate) struct Choice {
    paths: Vec<PathBuf>,
    filters: Vec<Glob>,
    pub(crate) tiers: Vec<String>,
    pub(crate) every_tier: bool,
    compiled_in: OnceCell<CompiledIn>,
}

impl Choice {
    pub(crate) fn new(paths: Vec<PathBuf>, filters: Vec<Glob>, tiers: Vec<String>) -> Self {
        Self { paths, filters, tiers, ..Self::default() }
    }

    /// The project's cases, or else the compiled-in ones.
    pub(crate) fn of_cases() -> Self {
        Self { paths: vec!["cases".into()], ..Self::default() }
    }

    /// The paths given, or the default suites, with the compiled-in one for a missing `cases`.
    pub(crate) fn paths(&self) -> Result<Vec<PathBuf>, SuiteError> {
        let mut paths = self.paths.clone();
        if paths.is_empty() {
            paths.extend(
                DEFAULT_SUITES.map(PathBuf::from).into_iter().filter(|folder| folder.is_dir()),
            );
        }
        if paths.is_empty() || (paths == [Path::new("cases")] && !paths[0].exists()) {
            if self.compiled_in.get().is_none() {
                let _ = self.compiled_in.set(CompiledIn::unpack().map_err(SuiteError::Unpack)?);
            }
            return Ok(self
                .compiled_in
                .get()
                .map(|unpacked| unpacked.root().join("cases"))
                .into_iter()
                .collect());
        }
        match paths.iter().find(|path| !path.exists()) {
            Some(path) => Err(SuiteError::Nothing(missing(path))),
            None => Ok(paths),
        }
    }

    /// Never empty, and neither is any selection in it.
    pub(crate) fn select(&self, settings: &Settings) -> Result<Vec<Selection>, SuiteError> {
        let mut selections: Vec<Selection> = Vec::new();
        for path in self.paths()? {
            let suite = Suite::load(folder_of(&path), settings)?;
            let wanted = self.wanted(&suite, &path)?;
            let known = selections.iter().position(|known| known.suite.folder == suite.folder);
            let earlier = known.map(|index| selections.remove(index).scripts).unwrap_or_default();
            let is_in = |script: &&Script| {
                wanted.contains(&script.name)
                    || earlier.iter().any(|known| known.name == script.name)
            };
            let scripts = suite.scripts.iter().filter(is_in).cloned().collect();
            selections.insert(known.unwrap_or(selections.len()), Selection { suite, scripts });
        }
        self.check_tiers(&selections)?;
        self.apply_filters(&mut selections)?;
        let held_back = selections
            .iter()
            .flat_map(|selection| &selection.suite.scripts)
            .flat_map(|script| &script.tiers)
            .next()
            .cloned();
        selections.retain(|selection| !selection.scripts.is_empty());
        match held_back.filter(|_| selections.is_empty()) {
            Some(tier) => {
                Err(SuiteError::Nothing(format!("every script is in a tier; try --tier {tier}")))
            }
            None => Ok(selections),
        }
    }

    /// The names of the scripts that `path` asks for.
    fn wanted(
        &self,
        suite: &Suite,
        path: &Path,
    ) -> Result<std::collections::HashSet<String>, SuiteError> {
        if path.is_file() && !is_declarations(path) {
            let script =
                suite.scripts.iter().find(|script| script.path.file_name() == path.file_name());
            let not_a_script =
                || SuiteError::Nothing(format!("{} is not a .rhai script", path.display()));
            return Ok([script.ok_or_else(not_a_script)?.name.clone()].into());
        }
        if suite.scripts.is_empty() {
            let folder = files::display(&suite.folder);
            return Err(SuiteError::Nothing(format!(
                "the suite {folder} is empty: it has no .rhai scripts directly in it"
            )));
        }
        let is_due = |script: &&Script| {
            self.every_tier
                || script.tiers.is_empty()
                || script.tiers.iter().any(|tier| self.tiers.contains(tier))
        };
        Ok(suite.scripts.iter().filter(is_due).map(|script| script.name.clone()).collect())
    }

    fn check_tiers(&self, selections: &[Selection]) -> Result<(), SuiteError> {
        let scripts = selections.iter().flat_map(|selection| &selection.suite.scripts);
        let declared: Vec<&String> = scripts.flat_map(|script| &script.tiers).collect();
        match self.tiers.iter().find(|tier| !declared.contains(tier)) {
            Some(tier) => Err(SuiteError::Nothing(format!(
                "no suite has a tier `{tier}`{}",
                did_you_mean(tier, declared)
            ))),
            None => Ok(()),
        }
    }

    fn apply_filters(&self, selections: &mut [Selection]) -> Result<(), SuiteError> {
        for filter in &self.filters {
            let matcher = filter.compile_matcher();
            let mut selected = selections.iter().flat_map(|selection| &selection.scripts);
            if selected.any(|script| matcher.is_match(&script.name)) {
                continue;
            }
            let scripts = selections.iter().flat_map(|selection| &selection.suite.scripts);
            let hint = match scripts
                .clone()
                .filter(|script| matcher.is_match(&script.name))
                .find_map(|script| script.tiers.first())
            {
                Some(tier) => format!("; add --tier {tier}"),
                None => match did_you_mean(filter.glob(), scripts.map(|script| &script.name)) {
                    none if none.is_empty() => "; `rhaiform list` shows their names".into(),
                    nearest => nearest,
                },
            };
            return Err(SuiteError::Nothing(format!("--filter {filter} matches no script{hint}")));
        }
        if let Some(filters) =
            GlobSet::new(&self.filters).ok().filter(|filters| !filters.is_empty())
        {
            for selection in selections {
                selection.scripts.retain(|script| filters.is_match(&script.name));
            }
        }
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    if path.is_dir() { path } else { files::parent(path) }
}

fn missing(path: &Path) -> String {
    let siblings = std::fs::read_dir(files::parent(path))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| path.with_file_name(entry.file_name()));
    let cases = files::list(Path::new("cases"), "rhai").unwrap_or_default();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let named_alike = cases.iter().find(|case| files::stem(case) == name);
    let hint = match named_alike {
        Some(case) => format!("; did you mean `{}`?", case.display()),
        None => did_you_mean(
            &path.to_string_lossy(),
            siblings.map(|sibling| sibling.display().to_string()),
        ),
    };
    format!("there is no file or folder {}{hint}", path.display())
}
