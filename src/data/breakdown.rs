//! A [`Breakdown`]: the way in which an adapter failed to answer.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Breakdown {
    /// It ended, or closed its output.
    Crash,
    Hang,
    /// Its reply was malformed, or not for the request.
    BadReply,
    /// It wrote more than a limit allows.
    Overflow,
    /// It answered with an `error`.
    Refusal,
    /// It answered with no tokens, or with tokens whose text is not in the source.
    BadTokens,
}

impl Breakdown {
    /// Whether the adapter still followed the protocol. That counts as a wrong answer, not a crash.
    pub(crate) fn follows_protocol(self) -> bool {
        matches!(self, Self::Refusal | Self::BadTokens)
    }
}
