//! A [`Conclusion`]: a suite's run together with what its goldens say.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::GoldenCheck;
use super::html::Timeline;
use crate::suite::SuiteRun;

pub(crate) struct Conclusion {
    pub(crate) run: SuiteRun,
    pub(crate) goldens: Option<GoldenCheck>,
    pub(crate) report_path: PathBuf,
    pub(crate) artifacts: Option<PathBuf>,
    /// The requests of each failed case, if the HTML page is wanted.
    pub(crate) timelines: BTreeMap<String, Timeline>,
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
