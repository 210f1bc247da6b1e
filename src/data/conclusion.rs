//! The [`Conclusion`] of a suite and the [`RunConclusion`], which say whether a run is green or red.

use std::fmt::Write;
use std::path::PathBuf;

use super::failure::{Failure, Severity};
use super::report::Report;
use super::results::SuiteRun;
use crate::support::blame::Blame;
use crate::support::text;

const MAX_LISTED: usize = 40;

/// Where a suite's report and artifacts go, if they are kept.
#[derive(Debug, Clone, Default)]
pub(crate) struct SuitePaths {
    pub(crate) report: Option<PathBuf>,
    pub(crate) artifacts: Option<PathBuf>,
}

/// The result of checking a report against the goldens.
#[derive(Debug, Default)]
pub(crate) struct GoldenCheck {
    /// The folder, and which of its files were used.
    pub(crate) summary: String,
    pub(crate) mismatches: Vec<GoldenMismatch>,
    pub(crate) help: Option<String>,
    /// What `--update-golden` changed.
    pub(crate) changes: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct GoldenMismatch {
    /// The file whose rule is broken.
    pub(crate) file: String,
    pub(crate) text: String,
    /// The script that shows this mismatch even if it runs alone.
    pub(crate) script: Option<String>,
}

impl GoldenCheck {
    /// Adds mismatches that belong to no one script.
    pub(crate) fn add(&mut self, file: &str, found: impl IntoIterator<Item = impl ToString>) {
        self.mismatches.extend(found.into_iter().map(|text| GoldenMismatch {
            file: file.into(),
            text: text.to_string(),
            script: None,
        }));
    }

    /// The mismatches as one text, if there are any.
    pub(crate) fn mismatch_text(&self) -> Option<String> {
        let mut text = String::new();
        for GoldenMismatch { file, text: mismatch, .. } in self.mismatches.iter().take(MAX_LISTED) {
            let _ = writeln!(text, "{file}: {mismatch}");
        }
        if let Some(more @ 1..) = self.mismatches.len().checked_sub(MAX_LISTED) {
            let _ = writeln!(text, "and {more} more");
        }
        text.extend(self.help.iter().map(|help| format!("help: {help}\n")));
        (!self.mismatches.is_empty()).then(|| text::visible(&text))
    }
}

/// How a command ended. The variants are ordered from best to worst, so `max` combines several.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Conforms,
    Failed(Blame),
}

impl Outcome {
    /// The outcome of a single check. If the check does not hold, `blame` says whose fault that is.
    pub(crate) fn of_check(holds: bool, blame: Blame) -> Self {
        if holds { Self::Conforms } else { Self::Failed(blame) }
    }

    pub(crate) fn of_failures<'a>(failures: impl IntoIterator<Item = &'a Failure>) -> Self {
        let worst = failures.into_iter().map(|failure| failure.problem.blame).max();
        worst.map_or(Self::Conforms, Self::Failed)
    }
}

pub(crate) struct Conclusion {
    /// The suite's name, made distinct from every other in the run.
    pub(crate) name: String,
    pub(crate) run: SuiteRun,
    /// Warnings and failures that belong to no one case.
    pub(crate) diagnostics: Vec<Failure>,
    pub(crate) goldens: Option<GoldenCheck>,
    pub(crate) report: Report,
    pub(crate) paths: SuitePaths,
    pub(crate) seed: u64,
    /// The shell that `--shell` asked for.
    pub(crate) shell: Option<String>,
    /// The lines that `--setting` added.
    pub(crate) app_settings: Vec<(String, String)>,
    /// Whether `--shard`, `--grammar` or `--theme` left out a part of each matrix.
    pub(crate) is_narrowed: bool,
}

impl Conclusion {
    /// `suite/case`, or the suite's name alone.
    pub(crate) fn name_of(&self, case: Option<&str>) -> String {
        case.map_or_else(|| self.name.clone(), |case| format!("{}/{case}", self.name))
    }

    pub(crate) fn golden_mismatch_text(&self) -> Option<String> {
        self.goldens.as_ref()?.mismatch_text()
    }

    /// The diagnostics that are errors, and so fail the run.
    pub(crate) fn own_failures(&self) -> impl Iterator<Item = &Failure> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Every warning, with the name of its case if it has one.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = (Option<&str>, &Failure)> {
        let of_cases = self.run.cases.iter().flat_map(|case| {
            case.warnings.iter().map(|warning| (Some(case.name.as_str()), warning))
        });
        let own =
            self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Warning);
        of_cases.chain(own.map(|warning| (None, warning)))
    }

    pub(crate) fn outcome(&self) -> Outcome {
        let of_cases = self.run.cases.iter().filter_map(|case| case.failure());
        let holds = self.run.is_clean() && self.golden_mismatch_text().is_none();
        Outcome::of_failures(of_cases.chain(self.own_failures()))
            .max(Outcome::of_check(holds, Blame::WrongAnswer))
    }

    pub(crate) fn conforms(&self) -> bool {
        self.outcome() == Outcome::Conforms
    }

    /// Such as "9 passed, 1 skipped, 2 warnings".
    pub(crate) fn summary(&self) -> String {
        let mut summary = self.run.tally().to_string();
        if let warnings @ 1.. = self.warnings().count() {
            let _ = write!(summary, ", {}", text::count(warnings, "warning"));
        }
        if self.golden_mismatch_text().is_some() {
            summary += ", but the goldens do not match";
        } else if self.own_failures().next().is_some() && self.run.is_clean() {
            summary += ", but the run fails";
        }
        summary
    }
}

pub(crate) struct RunConclusion {
    pub(crate) suites: Vec<Conclusion>,
    /// The folders of suites that lie inside those that ran, and did not run themselves.
    pub(crate) left_out: Vec<PathBuf>,
}

impl RunConclusion {
    pub(crate) fn outcome(&self) -> Outcome {
        self.suites.iter().map(Conclusion::outcome).max().unwrap_or(Outcome::Failed(Blame::Setup))
    }
}
