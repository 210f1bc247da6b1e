//! A [`Problem`]: what went wrong, wherever it did. It is also the map that `catch` receives.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::nebula::ErrorCode;

/// A script may throw a map with the same keys.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Problem {
    pub(crate) message: String,
    pub(crate) code: Option<ErrorCode>,
    #[serde(default)]
    pub(crate) details: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) expected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) actual: Option<String>,
    /// Lines that show the cause, such as a diff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) evidence: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) help: Option<String>,
    /// Trying again is useless or unsafe, so a wait gives up at once.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) lasting: bool,
    #[serde(default, skip_serializing_if = "Blame::is_target")]
    pub(crate) blame: Blame,
}

/// Whose fault a problem is. Only the target's can be expected, or known.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Blame {
    #[default]
    Target,
    /// A mistake in the script.
    Script,
    /// Something that the check relies on failed, such as the oracle. The run ends with exit 2.
    Setup,
}

impl Blame {
    fn is_target(&self) -> bool {
        *self == Self::Target
    }
}

impl Problem {
    pub(crate) fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }

    /// A mistake in the script itself.
    pub(crate) fn mistake(message: impl ToString) -> Self {
        Self { blame: Blame::Script, ..Self::new(message).lasting() }
    }

    /// The target could not be checked at all.
    pub(crate) fn cannot_check(message: impl ToString) -> Self {
        Self { blame: Blame::Setup, ..Self::new(message).lasting() }
    }

    pub(crate) fn help(self, help: impl ToString) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    pub(crate) fn code(self, code: ErrorCode) -> Self {
        Self { code: Some(code), ..self }
    }

    pub(crate) fn compared(self, expected: impl ToString, actual: impl ToString) -> Self {
        Self { expected: Some(expected.to_string()), actual: Some(actual.to_string()), ..self }
    }

    /// Adds lines below any evidence that there is.
    pub(crate) fn add_evidence(&mut self, lines: &str) {
        let earlier = self.evidence.take().map(|earlier| earlier + "\n");
        self.evidence = Some(earlier.unwrap_or_default() + lines);
    }

    pub(crate) fn lasting(self) -> Self {
        Self { lasting: true, ..self }
    }
}
