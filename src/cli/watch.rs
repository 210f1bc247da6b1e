//! `run --watch`: reruns the scripts that read a file which has been saved since.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::exit::{Exit, Result};
use crate::report::Conclusion;
use crate::script::Settings;
use crate::suite::{Choice, Selection};
use crate::support::output::{BAD, FAINT, say, warn};
use crate::support::{files, text};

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
}

/// `run` gets the selections to run now, and all that there are.
pub(super) fn watch(
    choice: &Choice,
    settings: &Settings,
    run: impl Fn(&[Selection], &[Selection]) -> Result<Vec<Conclusion>>,
) -> Result {
    let suites = choice.select(settings)?;
    let folders = suites.iter().map(|selection| selection.suite.folder.clone()).collect();
    let mut watcher = Watcher { suites, folders, ..Watcher::default() };
    let mut due = Ok(watcher.suites.clone());
    loop {
        let before = watcher.stamps();
        match due.and_then(
            |due| if due.is_empty() { Ok(Vec::new()) } else { run(&due, &watcher.suites) },
        ) {
            Ok(conclusions) => watcher.learn(&conclusions),
            Err(error) => warn(format!("{BAD}error{BAD:#}: {}", text::visible(&error.message))),
        }
        // A script saved during the run counts as a change. Other files may be the run's own work.
        let mut known = watcher.stamps();
        known.retain(|path, _| !is_script(path) || !watcher.is_in_suite(path));
        known.extend(before.into_iter().filter(|(path, _)| is_script(path)));
        say(format!("{FAINT}Watching for changes; Ctrl-C stops.{FAINT:#}"));
        let Some(changed) = watcher.next_change(&known, settings) else {
            return Ok(Exit::Interrupted);
        };
        let names: Vec<_> = changed.iter().map(|path| files::display(path)).collect();
        say(format!(
            "\n{FAINT}Changed: {}{FAINT:#}",
            text::visible(&text::excerpt(&names.join(", ")))
        ));
        due = choice.select(settings).map_err(Into::into).map(|suites| {
            watcher.suites = suites;
            watcher.affected(&changed)
        });
    }
}

impl Watcher {
    fn learn(&mut self, conclusions: &[Conclusion]) {
        for case in conclusions
            .iter()
            .flat_map(|conclusion| &conclusion.run.cases)
            .filter(|case| !case.was_blocked)
        {
            let inputs = case.outcome.inputs.iter().filter_map(|path| path.canonicalize().ok());
            self.inputs.insert(case.script.path.clone(), inputs.collect());
        }
    }

    fn is_in_suite(&self, path: &Path) -> bool {
        self.folders.iter().any(|folder| path.starts_with(folder))
    }

    fn stamps(&self) -> Stamps {
        let files = |root: &PathBuf| {
            WalkDir::new(root).into_iter().flatten().map(walkdir::DirEntry::into_path)
        };
        let scripts =
            self.folders.iter().flat_map(|folder| WalkDir::new(folder).max_depth(3)).flatten();
        let scripts = scripts.map(walkdir::DirEntry::into_path).filter(|path| is_script(path));
        let goldens: Vec<_> = self.suites.iter().filter_map(goldens_of).collect();
        let roots: BTreeSet<_> = self.inputs.values().flatten().chain(&goldens).collect();
        let stamp = |path: PathBuf| {
            let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
            Some((path, (metadata.modified().ok(), metadata.len())))
        };
        scripts.chain(roots.into_iter().flat_map(files)).filter_map(stamp).collect()
    }

    /// Waits until files have changed and come to rest. `None` is an interrupt.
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
            let is_whole = touches(&selection.suite.folder.join("suite.rhai"))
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
    selection.suite.goldens.as_ref()?.canonicalize().ok()
}

fn is_script(path: &Path) -> bool {
    files::has_extension(path, "rhai") && !files::stem(path).starts_with('.')
}
