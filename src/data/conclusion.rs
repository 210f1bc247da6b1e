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

/// What the goldens found.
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
    pub(crate) fn objections(&self) -> Option<String> {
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

/// How a command ended. The greatest of several endings is that of them all together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ending {
    Conforms,
    Failed(Blame),
}

impl Ending {
    /// The ending of a check that is `blame`'s fault if it does not hold.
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
    pub(crate) remarks: Vec<Failure>,
    pub(crate) goldens: Option<GoldenCheck>,
    pub(crate) report: Report,
    pub(crate) paths: SuitePaths,
    pub(crate) seed: u64,
    /// The shell that `--shell` asked for.
    pub(crate) shell: Option<String>,
    /// Whether `--shard`, `--grammar` or `--theme` left out a part of each matrix.
    pub(crate) is_narrowed: bool,
}

impl Conclusion {
    /// `suite/case`, or the suite's name alone.
    pub(crate) fn name_of(&self, case: Option<&str>) -> String {
        case.map_or_else(|| self.name.clone(), |case| format!("{}/{case}", self.name))
    }

    pub(crate) fn golden_objections(&self) -> Option<String> {
        self.goldens.as_ref()?.objections()
    }

    /// Those of the remarks that make the run red.
    pub(crate) fn own_failures(&self) -> impl Iterator<Item = &Failure> {
        self.remarks.iter().filter(|remark| remark.severity == Severity::Error)
    }

    /// Every warning, with the name of its case if it has one.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = (Option<&str>, &Failure)> {
        let of_cases = self.run.cases.iter().flat_map(|case| {
            case.warnings.iter().map(|warning| (Some(case.name.as_str()), warning))
        });
        let own = self.remarks.iter().filter(|remark| remark.severity == Severity::Warning);
        of_cases.chain(own.map(|warning| (None, warning)))
    }

    pub(crate) fn ending(&self) -> Ending {
        let of_cases = self.run.cases.iter().filter_map(|case| case.failure());
        let holds = self.run.is_clean() && self.golden_objections().is_none();
        Ending::of_failures(of_cases.chain(self.own_failures()))
            .max(Ending::of_check(holds, Blame::WrongAnswer))
    }

    pub(crate) fn conforms(&self) -> bool {
        self.ending() == Ending::Conforms
    }

    /// Such as "9 passed, 1 skipped, 2 warnings".
    pub(crate) fn summary(&self) -> String {
        let mut summary = self.run.tally().to_string();
        if let warnings @ 1.. = self.warnings().count() {
            let _ = write!(summary, ", {}", text::count(warnings, "warning"));
        }
        if self.golden_objections().is_some() {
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
    pub(crate) fn ending(&self) -> Ending {
        self.suites.iter().map(Conclusion::ending).max().unwrap_or(Ending::Failed(Blame::Setup))
    }
}
