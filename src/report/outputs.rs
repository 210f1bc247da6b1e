//! The [`Outputs`] that the command line asks for: their paths, and the removal of earlier ones.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::artifacts::Artifacts;
use super::html::RerunFlag;
use super::ownership::{OutputKind, RefusedOutput};
use super::trace::TRACE_FILE;
use crate::data::{CommandError, SuitePaths};
use crate::support::{files, output};

pub(crate) const DEFAULT_REPORT: &str = "report.json";

/// With nothing set, there is only the terminal.
#[derive(Default)]
pub(crate) struct Outputs {
    pub(crate) report: Option<PathBuf>,
    pub(crate) junit: Option<PathBuf>,
    pub(crate) html: Option<PathBuf>,
    /// Whether to keep a trace and logs, and where if not beside the report.
    pub(crate) artifacts: Option<Option<PathBuf>>,
    /// The flags with which `run` would repeat this run, if it can.
    pub(crate) rerun_flags: Option<Vec<RerunFlag>>,
    /// Files that the command reads, and that an output could otherwise replace.
    pub(crate) inputs: Vec<PathBuf>,
}

impl Outputs {
    /// Where a suite's files go. `labels` distinguish it from the run's other suites, if there are
    /// any.
    pub(crate) fn paths(&self, labels: &[String]) -> SuitePaths {
        let Some(report) = &self.report else { return SuitePaths::default() };
        // A device such as /dev/null can take every report, but artifacts cannot be put next to it.
        let is_stream = output::is_stream(report);
        let mut named = if is_stream { Path::new(DEFAULT_REPORT) } else { report }.to_owned();
        if !labels.is_empty() {
            let extension = named.extension().map_or("json".into(), |it| it.to_string_lossy());
            named = named.with_extension(format!("{}.{extension}", labels.join(".")));
        }
        let artifacts = self.artifacts.as_ref().map(|chosen| match chosen {
            Some(folder) => labels.iter().fold(folder.clone(), |folder, label| folder.join(label)),
            None => named.with_file_name(format!("{}-artifacts", files::stem(&named))),
        });
        SuitePaths { report: Some(if is_stream { report.clone() } else { named }), artifacts }
    }

    /// Removes an earlier run's outputs, so that they cannot be mistaken for this run's. If any of
    /// the paths holds some other file, nothing is removed.
    pub(crate) fn remove_earlier(&self, suites: &[SuitePaths]) -> Result<(), CommandError> {
        let folders = || suites.iter().filter_map(|paths| paths.artifacts.as_ref());
        let reports = suites.iter().filter_map(|paths| paths.report.clone());
        let mut targets = Vec::from_iter(reports.map(|path| (OutputKind::Report, path)));
        targets.extend(folders().map(|folder| (OutputKind::Trace, folder.join(TRACE_FILE))));
        targets.extend(self.junit.clone().map(|path| (OutputKind::JUnit, path)));
        targets.extend(self.html.clone().map(|path| (OutputKind::Page, path)));

        if let Some(file) = folders().find(|folder| folder.is_file()) {
            return Err(
                RefusedOutput { path: file.clone(), cause: "it is not a folder".into() }.into()
            );
        }
        self.refuse_files_in_use(&targets)?;
        targets.iter().try_for_each(|(kind, path)| kind.check(path))?;
        targets.iter().try_for_each(|(_, path)| output::remove(path))?;
        Ok(folders().try_for_each(|folder| Artifacts::remove_earlier(folder))?)
    }

    /// Refuses a file that is an input too, or that is named for two kinds of output.
    fn refuse_files_in_use(&self, targets: &[(OutputKind, PathBuf)]) -> Result<(), RefusedOutput> {
        let inputs = HashSet::<_>::from_iter(self.inputs.iter().map(|path| identity(path)));
        let mut kinds = std::collections::HashMap::new();
        for (kind, path) in targets.iter().filter(|(_, path)| !output::is_stream(path)) {
            let cause = match identity(path) {
                file if inputs.contains(&file) => "this command reads it",
                file if kinds.entry(file.clone()).or_insert(kind) != &kind => {
                    "it is named for two outputs"
                }
                _ => continue,
            };
            return Err(RefusedOutput { path: path.clone(), cause: cause.into() });
        }
        Ok(())
    }
}

/// The same for any two spellings of one file, even if it does not exist yet.
fn identity(path: &Path) -> PathBuf {
    let in_real_folder =
        || files::real_path_or_same(files::parent(path)).join(path.file_name().unwrap_or_default());
    files::real_path(path).unwrap_or_else(|_| in_real_folder())
}
