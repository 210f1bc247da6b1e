//! The [`Outputs`] that were asked for, and the [`Reporters`] that write them.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use super::artifacts::Artifacts;
use super::github::GitHub;
use super::html::{HtmlPage, RerunFlag};
use super::json::JsonReport;
use super::junit::JUnit;
use super::last_failed::LastFailed;
use super::reporter::Reporter;
use super::terminal::Terminal;
use super::trace::{TRACE_FILE, Trace};
use crate::FileError;
use crate::model::{Event, SuitePaths};
use crate::support::{files, output};

const DEFAULT_REPORT: &str = "report.json";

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
}

impl Outputs {
    /// Where a suite's files go. `labels` tell it from the run's other suites, if there are any.
    pub(crate) fn paths(&self, labels: &[String]) -> SuitePaths {
        let Some(report) = &self.report else { return SuitePaths::default() };
        // A device such as /dev/null takes every report, and has no room beside it.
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

    /// Takes away what an earlier run left where this one will write, for suites with these labels.
    pub(crate) fn withdraw(&self, labels: &[Vec<String>]) -> Result<(), FileError> {
        self.refuse_a_shared_file()?;
        self.junit.iter().chain(&self.html).try_for_each(|path| output::withdraw(path))?;
        labels.iter().try_for_each(|labels| Self::withdraw_suite(&self.paths(labels)))
    }

    /// One output would replace the other.
    fn refuse_a_shared_file(&self) -> Result<(), FileError> {
        let named = [&self.report, &self.junit, &self.html].into_iter().flatten();
        let mut seen = HashSet::new();
        let mut files = named.filter(|path| !output::is_stream(path));
        match files.find(|path| !seen.insert(std::path::absolute(path).ok())) {
            Some(path) => {
                Err(FileError::on("write", path)(io::Error::other("it is named for two outputs")))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn withdraw_suite(
        SuitePaths { report, artifacts }: &SuitePaths,
    ) -> Result<(), FileError> {
        report.iter().try_for_each(|path| output::withdraw(path))?;
        if let Some(folder) = artifacts.as_ref().filter(|folder| folder.is_dir()) {
            output::withdraw(&folder.join(TRACE_FILE))?;
            Artifacts::withdraw(folder)?;
        }
        Ok(())
    }
}

pub(crate) struct Reporters {
    /// Each with whether it has failed, which is worth saying once.
    all: Vec<(Box<dyn Reporter>, bool)>,
    errors: Vec<FileError>,
}

impl Reporters {
    /// The terminal comes last, so that its closing lines do.
    pub(crate) fn of(outputs: &Outputs) -> Self {
        fn boxed(reporter: impl Reporter + 'static) -> Box<dyn Reporter> {
            Box::new(reporter)
        }
        let is_kept = outputs.report.is_some();
        let all = [
            Some(boxed(JsonReport)),
            Some(boxed(Trace::default())),
            Some(boxed(Artifacts::default())),
            outputs.junit.clone().map(|path| boxed(JUnit(path))),
            outputs
                .html
                .clone()
                .map(|path| boxed(HtmlPage::new(path, outputs.rerun_flags.clone()))),
            (is_kept && output::is_github_actions()).then(|| boxed(GitHub)),
            is_kept.then(|| boxed(LastFailed)),
            Some(boxed(Terminal::default())),
        ];
        Self {
            all: all.into_iter().flatten().map(|reporter| (reporter, false)).collect(),
            errors: Vec::new(),
        }
    }

    pub(crate) fn report(&mut self, event: &Event) {
        for (reporter, has_failed) in &mut self.all {
            if let Err(error) = reporter.report(event)
                && !std::mem::replace(has_failed, true)
            {
                self.errors.push(error);
            }
        }
    }

    /// What could not be written since the last call.
    pub(crate) fn take_errors(&mut self) -> Vec<FileError> {
        std::mem::take(&mut self.errors)
    }
}
