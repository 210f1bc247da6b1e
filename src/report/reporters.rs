//! The [`Reporters`] that write the outputs that were asked for.

use super::artifacts::Artifacts;
use super::github::GitHub;
use super::html::HtmlPage;
use super::json::JsonReport;
use super::junit::JUnit;
use super::last_failed::LastFailed;
use super::outputs::Outputs;
use super::reporter::Reporter;
use super::terminal::Terminal;
use super::trace::Trace;
use crate::FileError;
use crate::data::Event;
use crate::support::output;

pub(crate) struct Reporters {
    /// Each reporter, and whether it has failed. Only its first error is reported.
    all: Vec<(Box<dyn Reporter>, bool)>,
    errors: Vec<FileError>,
}

impl Reporters {
    /// The terminal reporter comes last, so that its summary is the last thing printed.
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
