//! A [`Conclusion`]: a suite's run together with what its goldens say.

use std::path::PathBuf;

use super::GoldenCheck;
use crate::suite::SuiteRun;

pub(crate) struct Conclusion {
    pub(crate) run: SuiteRun,
    pub(crate) goldens: Option<GoldenCheck>,
    pub(crate) report_path: PathBuf,
    pub(crate) artifacts: PathBuf,
}

impl Conclusion {
    pub(crate) fn name(&self) -> &str {
        &self.run.selection.suite.name
    }

    /// The goldens' objections as one text, if they have any.
    pub(crate) fn golden_failure(&self) -> Option<String> {
        self.goldens
            .as_ref()
            .filter(|check| !check.mismatches.is_empty())
            .map(GoldenCheck::describe)
    }

    pub(crate) fn conforms(&self) -> bool {
        self.run.is_clean() && self.golden_failure().is_none()
    }
}
