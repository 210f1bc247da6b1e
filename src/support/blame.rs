//! [`Blame`] says who is responsible for an error. Every error type implements [`Blamed`].

use std::fmt;

use miette::Diagnostic;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// When a run has several failures, the one that comes last in this list decides its exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Blame {
    /// The target failed a comparison or refused a request. This is the only kind of failure that
    /// `known_failure` covers.
    WrongAnswer,
    /// The target crashed, hung, did not start or broke its protocol.
    Breakdown,
    /// A case has a mistake in it, or in a file that it relies on.
    Script,
    /// The target could not be checked, because of the command line, the machine or the oracle.
    Setup,
}

impl Blame {
    pub(crate) fn is_target(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::Breakdown)
    }
}

impl fmt::Display for Blame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongAnswer | Self::Breakdown => "the target's fault",
            Self::Script => "the script's fault",
            Self::Setup => "the set-up's fault",
        })
    }
}

/// An error that knows who is to blame. Its code and its help text come from [`Diagnostic`].
pub(crate) trait Blamed: Diagnostic {
    fn blame(&self) -> Blame;

    /// Whether it is useful and safe for a wait to try again.
    fn can_retry(&self) -> bool {
        false
    }

    /// The `code` and the `details` by which a script can recognise this error, if it has any.
    fn script_code(&self) -> Option<(String, Value)> {
        None
    }
}
