//! A [`Failure`]: a problem together with where it happened. A warning has the same parts.

use std::fmt;
use std::fmt::Write;

use serde_json::Value;

use super::problem::Problem;
use super::source::Location;
use crate::support::blame::Blame;
use crate::support::secrets::presentable;
use crate::support::text;

/// This is generous because the HTML page shows long texts, such as both sides of a snapshot file.
const MAX_KEPT_CHARS: usize = 200_000;

/// What a pane held.
#[derive(Debug, Clone, serde::Serialize)]
pub(crate) struct PaneContents {
    pub(crate) pane_id: i64,
    pub(crate) text: String,
    /// Whether the pane has rows above `text`, which were not read.
    #[serde(skip)]
    pub(crate) has_older_rows: bool,
    /// The `screen` of `pane.read`, where the runtime gives one.
    #[serde(skip)]
    pub(crate) cells: Option<Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    /// Fails only a strict run.
    Warning,
}

#[derive(Debug, Clone)]
pub(crate) struct Failure {
    pub(crate) severity: Severity,
    pub(crate) problem: Problem,
    /// Where it happened, then the calls that led there.
    pub(crate) trail: Vec<Location>,
    /// How long a wait kept trying, if it was in one.
    pub(crate) waited: Option<String>,
    /// The pane that the script last dealt with.
    pub(crate) pane: Option<PaneContents>,
}

impl Failure {
    pub(crate) fn new(problem: Problem, location: Option<Location>) -> Self {
        let trail = location.into_iter().collect();
        Self { severity: Severity::Error, problem, trail, waited: None, pane: None }
    }

    pub(crate) fn warning(problem: Problem, location: Option<Location>) -> Self {
        Self { severity: Severity::Warning, ..Self::new(problem, location) }
    }

    /// Turns a warning into an error, for a strict run.
    pub(crate) fn made_strict(mut self) -> Self {
        if self.severity == Severity::Warning {
            self.problem.message += " (a warning, which fails a strict run)";
        }
        Self { severity: Severity::Error, ..self }
    }

    /// A mistake in `suite.rhai`, a model or the command's own input keeps the target from being
    /// checked at all, so it counts against the set-up.
    pub(crate) fn outside_a_case(mut self) -> Self {
        if self.problem.blame == Blame::Script {
            self.problem.blame = Blame::Setup;
        }
        self
    }

    /// Cuts each text to a length that can be kept for thousands of variants.
    pub(crate) fn shorten(&mut self) {
        let Problem { message, details, expected, actual, evidence, help, .. } = &mut self.problem;
        for text in [expected, actual, evidence, help].into_iter().flatten().chain([message]) {
            *text = text::clip(text, MAX_KEPT_CHARS);
        }
        details.take();
    }

    /// The first line of the message.
    pub(crate) fn title(&self) -> String {
        text::excerpt(presentable(&self.problem.message).lines().next().unwrap_or_default())
    }

    /// The message with expected against actual.
    pub(crate) fn description(&self) -> String {
        let Problem { message, expected, actual, .. } = &self.problem;
        let mut description = message.clone();
        for (name, value) in
            [("expected", expected), ("  actual", actual), ("  waited", &self.waited)]
        {
            // Multi-line values are left out, because the evidence already shows them as a diff.
            if let Some(value) = value.as_ref().filter(|value| !self.is_diffed(value)) {
                let _ = write!(description, "\n{name}: {value}");
            }
        }
        presentable(&description)
    }

    fn is_diffed(&self, value: &str) -> bool {
        value.contains('\n') && self.problem.evidence.is_some()
    }
}

/// The short form, for a report's `error`. With `{:#}`, the next step follows.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = self.trail.first() {
            write!(f, "{location}: ")?;
        }
        f.write_str(&self.description())?;
        let help = self.problem.help.as_ref().filter(|_| f.alternate());
        help.map_or(Ok(()), |help| write!(f, "; {}", presentable(help)))
    }
}
