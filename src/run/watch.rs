//! `run --watch`: reruns the scripts that read a file which has been saved since, and all of them
//! when a target has been rebuilt.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::plan::RunPlan;
use super::selection::Choice;
use super::suites::run_suites;
use crate::data::{CommandError, Conclusion, Selection};
use crate::fidelity::Adapter;
use crate::report::draw_failure;
use crate::script::Settings;
use crate::support::output::{FAINT, say, warn};
use crate::support::{files, output, project, text};

/// Polling sees a save however an editor makes it, and on network and container mounts too.
const POLL: Duration = Duration::from_millis(100);

type Stamps = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

#[derive(Default)]
struct Watcher {
    /// What each script read when it last ran.
    inputs: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
    /// The suites as last loaded.
    suites: Vec<Selection>,
    /// Watched for scripts, even while a mistake keeps the suites from loading.
    folders: Vec<PathBuf>,
    /// The files of the app, the subject and the oracle.
    targets: Vec<PathBuf>,
}

/// Returns at an interrupt. `prepare` is called for each round, since it unpacks the app.
pub(crate) fn watch(
    choice: &Choice,
    prepare: impl Fn() -> Result<RunPlan, CommandError>,
) -> Result<(), CommandError> {
    let mut plan = prepare()?;
    let suites = choice.select(&plan.settings)?;
    let folders = suites.iter().map(|selection| selection.suite.folder.clone()).collect();
    let mut watcher =
        Watcher { suites, folders, targets: target_files(&plan.settings), ..Watcher::default() };
    let mut due = Ok(watcher.suites.clone());
    loop {
        let before = watcher.stamps();
        let ran = due.and_then(|due| match due.is_empty() {
            true => Ok(Vec::new()),
            false => Ok(run_suites(&plan, &due, &watcher.suites)?.suites),
        });
        match ran {
            Ok(conclusions) => watcher.learn(&conclusions),
            Err(CommandError(failures)) => failures
                .iter()
                .for_each(|failure| warn(draw_failure(failure, output::has_colour()))),
        }
        // A script or target that was saved during the run counts as a change. Other files may have
        // been written by the run itself.
        let is_authored =
            |path: &Path| (is_script(path) && watcher.is_in_suite(path)) || watcher.is_target(path);
        let mut known = watcher.stamps();
        known.retain(|path, _| !is_authored(path));
        known.extend(before.into_iter().filter(|(path, _)| is_script(path) || is_authored(path)));
        say(format!("{FAINT}Watching for changes; Ctrl-C stops.{FAINT:#}"));
        let Some(changed) = watcher.next_change(&known, &plan.settings) else { return Ok(()) };
        let names: Vec<_> = changed.iter().map(|path| files::display(path)).collect();
        say(format!("\n{FAINT}Changed: {}{FAINT:#}", text::one_line(&names.join(", "))));
        due = prepare().and_then(|prepared| {
            plan = prepared;
            watcher.suites = choice.select(&plan.settings)?;
            watcher.targets = target_files(&plan.settings);
            Ok(watcher.affected(&changed))
        });
    }
}

fn target_files(settings: &Settings) -> Vec<PathBuf> {
    let app =
        settings.target.launch().map(|launch| &launch.executable).filter(|app| !app.is_builtin);
    let mut paths = Vec::from_iter(app.map(|app| PathBuf::from(&app.label)));
    let subject = Adapter::subject(&project::path("."), settings.matrices.subject.as_ref());
    paths.extend(subject.iter().chain([&settings.matrices.oracle]).flat_map(Adapter::files));
    paths.iter().filter_map(|path| std::path::absolute(path).ok()).collect()
}

impl Watcher {
    fn learn(&mut self, conclusions: &[Conclusion]) {
        for case in conclusions
            .iter()
            .flat_map(|conclusion| &conclusion.run.cases)
            .filter(|case| !case.was_blocked())
        {
            let inputs = case.inputs.iter().map(|path| files::real_path_or_same(path));
            self.inputs.insert(case.script.path.clone(), inputs.collect());
        }
    }

    fn is_in_suite(&self, path: &Path) -> bool {
        self.folders.iter().any(|folder| path.starts_with(folder))
    }

    fn is_target(&self, path: &Path) -> bool {
        self.targets.iter().any(|target| path.starts_with(target))
    }

    fn stamps(&self) -> Stamps {
        let files = |root: &PathBuf| {
            WalkDir::new(root).into_iter().flatten().map(walkdir::DirEntry::into_path)
        };
        let scripts =
            self.folders.iter().flat_map(|folder| WalkDir::new(folder).max_depth(3)).flatten();
        let scripts = scripts.map(walkdir::DirEntry::into_path).filter(|path| is_script(path));
        let goldens: Vec<_> = self.suites.iter().filter_map(goldens_of).collect();
        let roots: BTreeSet<_> =
            self.inputs.values().flatten().chain(&goldens).chain(&self.targets).collect();
        let stamp = |path: PathBuf| {
            let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
            Some((path, (metadata.modified().ok(), metadata.len())))
        };
        scripts.chain(roots.into_iter().flat_map(files)).filter_map(stamp).collect()
    }

    /// Waits until files have changed and then stopped changing. Returns `None` on an interrupt.
    fn next_change(&self, known: &Stamps, settings: &Settings) -> Option<BTreeSet<PathBuf>> {
        let mut last = known.clone();
        loop {
            settings.interrupt.deadline(Duration::MAX).sleep(POLL).ok()?;
            let now = self.stamps();
            if now == last && now != *known {
                return Some(
                    known
                        .keys()
                        .chain(now.keys())
                        .filter(|&path| known.get(path) != now.get(path))
                        .cloned()
                        .collect(),
                );
            }
            last = now;
        }
    }

    fn affected(&self, changed: &BTreeSet<PathBuf>) -> Vec<Selection> {
        let touches = |root: &Path| changed.iter().any(|path| path.starts_with(root));
        let mut selections = self.suites.clone();
        for selection in &mut selections {
            let is_whole = changed.iter().any(|path| self.is_target(path))
                || touches(&selection.suite.folder.join("suite.rhai"))
                || goldens_of(selection).is_some_and(|folder| touches(&folder));
            selection.scripts.retain(|script| {
                let inputs = self.inputs.get(&script.path);
                is_whole
                    || touches(&script.path)
                    || inputs.is_none_or(|inputs| inputs.iter().any(|input| touches(input)))
            });
        }
        selections.retain(|selection| !selection.scripts.is_empty());
        selections
    }
}

fn goldens_of(selection: &Selection) -> Option<PathBuf> {
    files::real_path(selection.suite.goldens.as_ref()?).ok()
}

fn is_script(path: &Path) -> bool {
    files::has_extension(path, "rhai") && !files::stem(path).starts_with('.')
}
