//! From paths, filters and tiers (a [`Choice`]) to the scripts to run (a [`Selection`]).

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use globset::{Glob, GlobMatcher};
use indexmap::IndexSet;

use super::compiled_in::CompiledIn;
use super::discovery::{is_declarations, load_suite};
use super::error::RunError;
use super::inner_suites::suites_under;
use crate::FileError;
use crate::data::{CommandError, Script, Selection, Suite, script_of};
use crate::report::LastFailures;
use crate::script::Settings;
use crate::support::output::{FAINT, say};
use crate::support::project::{CASES, SUITE_FOLDERS};
use crate::support::suggest::did_you_mean;
use crate::support::{files, project};

#[derive(Default)]
pub(crate) struct Choice {
    /// With none, the project's default suites.
    pub(crate) paths: Vec<PathBuf>,
    /// With no paths, leave the matrices out.
    pub(crate) is_cases_only: bool,
    pub(crate) filters: Vec<Glob>,
    pub(crate) exclusions: Vec<Glob>,
    pub(crate) tiers: Vec<String>,
    pub(crate) every_tier: bool,
    pub(crate) is_last_failed: bool,
    /// Whether `--seed` was given. It overrides the seeds that `--last-failed` remembers.
    pub(crate) has_seed: bool,
    pub(crate) compiled_in: OnceCell<CompiledIn>,
}

impl Choice {
    pub(crate) fn of(paths: Vec<PathBuf>) -> Self {
        Self { paths, ..Self::default() }
    }

    /// The project's cases, or else the compiled-in ones.
    pub(crate) fn of_cases() -> Self {
        Self { is_cases_only: true, ..Self::default() }
    }

    /// The paths that were named, or else the project's suites. They need not exist.
    fn own_paths(&self) -> Vec<PathBuf> {
        let defaults = SUITE_FOLDERS.iter().filter(|&&name| name == CASES || !self.is_cases_only);
        let defaults = defaults.map(project::path).filter(|folder| folder.is_dir());
        if self.paths.is_empty() { defaults.collect() } else { self.paths.clone() }
    }

    /// `paths`, and where nothing was named, the suites inside them too. Each comes with whether it
    /// is such an inner suite.
    fn with_inner_suites(&self, paths: Vec<PathBuf>) -> Result<Vec<(PathBuf, bool)>, FileError> {
        let mut all = Vec::new();
        for path in paths {
            let is_whole_project =
                self.paths.is_empty() && !self.is_cases_only && !files::is_compiled_in(&path);
            match if is_whole_project { suites_under(&path)? } else { Vec::new() } {
                none if none.is_empty() => all.push((path, false)),
                suites => {
                    all.extend(suites.into_iter().map(|suite| (suite.clone(), suite != path)))
                }
            }
        }
        Ok(all)
    }

    /// The suites inside the folders that were asked for, which are not chosen themselves.
    pub(crate) fn left_out(&self) -> Vec<PathBuf> {
        let chosen = self.folders();
        let inner =
            self.own_paths().into_iter().flat_map(|path| suites_under(&path).unwrap_or_default());
        let inner = IndexSet::<_>::from_iter(inner.map(|suite| files::real_path_or_same(&suite)));
        inner
            .into_iter()
            .filter(|suite| !chosen.iter().any(|(folder, _)| folder == suite))
            .collect()
    }

    /// Under `--last-failed`, what failed in all the chosen suites together.
    pub(crate) fn all_last_failures(&self) -> LastFailures {
        let folders = self.folders().into_iter().map(|(folder, _)| folder);
        let mut folders = Vec::from_iter(folders);
        if folders.is_empty() {
            folders.push(files::COMPILED_IN.into());
        }
        let mut all = LastFailures::default();
        for last in folders.iter().map(|folder| self.last_failures(folder)) {
            all.scripts.extend(last.scripts);
            all.shells.extend(last.shells);
            all.app_settings.extend(last.app_settings);
        }
        all
    }

    fn last_failures(&self, folder: &Path) -> LastFailures {
        if self.is_last_failed { LastFailures::of_suite(folder) } else { LastFailures::default() }
    }

    /// The folder of each suite and whether it is an inner one, as far as that can be told without
    /// running anything.
    pub(super) fn folders(&self) -> Vec<(PathBuf, bool)> {
        let mut folders = Vec::new();
        for (path, is_inner) in self.with_inner_suites(self.own_paths()).unwrap_or_default() {
            let is_script = files::has_extension(&path, "rhai") && !path.is_dir();
            let folder =
                files::real_path_or_same(if is_script { files::parent(&path) } else { &path });
            if !folders.contains(&(folder.clone(), is_inner)) {
                folders.push((folder, is_inner));
            }
        }
        folders
    }

    /// What was named, or else the project's `cases` and `matrices`, or else the compiled-in cases.
    /// It is never empty.
    pub(crate) fn top_paths(&self) -> Result<Vec<PathBuf>, CommandError> {
        let paths = self.own_paths();
        if paths.is_empty() {
            if self.compiled_in.get().is_none() {
                let _ = self.compiled_in.set(CompiledIn::unpack()?);
            }
            return Ok(Vec::from_iter(
                self.compiled_in.get().map(|unpacked| unpacked.root().join(CASES)),
            ));
        }
        match paths.iter().find(|path| !path.exists()) {
            Some(path) => Err(RunError::Nothing(missing(path)).into()),
            None => Ok(paths),
        }
    }

    /// Never empty, and neither is any selection in it.
    pub(crate) fn select(&self, settings: &Settings) -> Result<Vec<Selection>, CommandError> {
        let mut selections: Vec<Selection> = Vec::new();
        for (path, is_inner) in self.with_inner_suites(self.top_paths()?)? {
            let suite = load_suite(folder_of(&path), settings)?;
            let wanted = self.wanted(&suite, &path)?;
            let known = selections.iter().position(|known| known.suite.folder == suite.folder);
            let earlier = known.map(|index| selections.remove(index).scripts).unwrap_or_default();
            let is_in = |script: &&Script| {
                wanted.contains(&script.name)
                    || earlier.iter().any(|known| known.name == script.name)
            };
            let scripts = suite.scripts.iter().filter(is_in).cloned().collect();
            selections
                .insert(known.unwrap_or(selections.len()), Selection { suite, scripts, is_inner });
        }
        self.check_tiers(&selections)?;
        self.apply_filters(&mut selections)?;
        self.apply_exclusions(&mut selections)?;
        self.keep_last_failed(&mut selections);
        let held_back = selections
            .iter()
            .flat_map(|selection| &selection.suite.scripts)
            .flat_map(|script| &script.tiers)
            .next()
            .cloned();
        selections.retain(|selection| !selection.scripts.is_empty());
        match held_back.filter(|_| selections.is_empty()) {
            Some(tier) => {
                Err(RunError::Nothing(format!("every script is in a tier; try --tier {tier}"))
                    .into())
            }
            None => Ok(selections),
        }
    }

    /// The names of the scripts that `path` asks for.
    fn wanted(
        &self,
        suite: &Suite,
        path: &Path,
    ) -> Result<std::collections::HashSet<String>, RunError> {
        if path.is_file() && !is_declarations(path) {
            let script =
                suite.scripts.iter().find(|script| script.path.file_name() == path.file_name());
            let not_a_script =
                || RunError::Nothing(format!("{} is not a .rhai script", path.display()));
            return Ok([script.ok_or_else(not_a_script)?.name.clone()].into());
        }
        if suite.scripts.is_empty() {
            let folder = files::display(&suite.folder);
            return Err(RunError::Nothing(format!(
                "the suite {folder} is empty: it has no .rhai scripts directly in it"
            )));
        }
        let failed = self.last_failures(&suite.folder).scripts;
        let is_due = |script: &&Script| {
            self.every_tier
                || failed.contains_key(&script.name)
                || script.tiers.is_empty()
                || script.tiers.iter().any(|tier| self.tiers.contains(tier))
        };
        Ok(suite.scripts.iter().filter(is_due).map(|script| script.name.clone()).collect())
    }

    fn check_tiers(&self, selections: &[Selection]) -> Result<(), RunError> {
        let scripts = selections.iter().flat_map(|selection| &selection.suite.scripts);
        let declared: Vec<&String> = scripts.flat_map(|script| &script.tiers).collect();
        match self.tiers.iter().find(|tier| !declared.contains(tier)) {
            Some(tier) => Err(RunError::Nothing(format!(
                "no suite has a tier `{tier}`{}",
                did_you_mean(tier, declared)
            ))),
            None => Ok(()),
        }
    }

    fn apply_filters(&self, selections: &mut [Selection]) -> Result<(), RunError> {
        for filter in &self.filters {
            let matcher = NameGlob::of(filter);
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
            return Err(RunError::Nothing(format!("--filter {filter} matches no script{hint}")));
        }
        let filters: Vec<_> = self.filters.iter().map(NameGlob::of).collect();
        for selection in selections.iter_mut().filter(|_| !filters.is_empty()) {
            selection
                .scripts
                .retain(|script| filters.iter().any(|filter| filter.is_match(&script.name)));
        }
        Ok(())
    }

    fn apply_exclusions(&self, selections: &mut [Selection]) -> Result<(), RunError> {
        let exclusions: Vec<_> = self.exclusions.iter().map(Glob::compile_matcher).collect();
        for selection in selections.iter_mut() {
            selection
                .scripts
                .retain(|script| !exclusions.iter().any(|glob| glob.is_match(&script.name)));
        }
        match exclusions.is_empty()
            || selections.iter().any(|selection| !selection.scripts.is_empty())
        {
            true => Ok(()),
            false => Err(RunError::Nothing("--exclude leaves no script".into())),
        }
    }

    fn keep_last_failed(&self, selections: &mut Vec<Selection>) {
        if !self.is_last_failed {
            return;
        }
        let mut narrowed = selections.clone();
        for selection in &mut narrowed {
            let failed = self.last_failures(&selection.suite.folder).scripts;
            selection.scripts.retain(|script| failed.contains_key(&script.name));
            for script in selection.scripts.iter_mut().filter(|_| !self.has_seed) {
                script.seed = Some(failed[&script.name]);
            }
        }
        match narrowed.iter().all(|selection| selection.scripts.is_empty()) {
            true => {
                say(format!("{FAINT}None of these failed last time, so all of them run.{FAINT:#}"))
            }
            false => *selections = narrowed,
        }
    }
}

/// A `--filter`. A variant's name, such as `echo[bash]`, matches its script.
pub(super) struct NameGlob(GlobMatcher);

impl NameGlob {
    pub(super) fn of(glob: &Glob) -> Self {
        Self(glob.compile_matcher())
    }

    pub(super) fn is_match(&self, name: &str) -> bool {
        self.0.is_match(name) || script_of(self.0.glob().glob()) == name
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
    let cases = files::list(&project::path(CASES), "rhai").unwrap_or_default();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let in_project = Some(project::path(path)).filter(|path| path.exists());
    let hint = match in_project.as_ref().or(cases.iter().find(|case| files::stem(case) == name)) {
        Some(meant) => format!("; did you mean `{}`?", meant.display()),
        None if name == CASES => "; to run the compiled-in cases, leave the path out".into(),
        None => did_you_mean(
            &path.to_string_lossy(),
            siblings.map(|sibling| sibling.display().to_string()),
        ),
    };
    format!("there is no file or folder {}{hint}", path.display())
}
