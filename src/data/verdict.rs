//! The [`Verdict`] on a case, and the [`Status`] that every output shows for it.

use std::fmt;

use super::failure::Failure;
use super::tokens::Shard;

#[derive(Debug, Clone)]
pub(crate) enum Verdict {
    Passed,
    Skipped(SkipReason),
    /// The case failed, as its call to `known_failure` predicted.
    KnownFailure {
        reason: String,
        failure: Box<Failure>,
    },
    Failed(Box<Failure>),
}

impl From<Failure> for Verdict {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure.into())
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum SkipReason {
    /// The script called `skip` with this reason.
    Asked(String),
    NotAdvertised(String),
    /// The script is for these platform families.
    OtherPlatform(Vec<String>),
    /// The shard has none of the matrix's grammars.
    EmptyShard(Shard),
    /// `--grammar` or `--theme` names none of the matrix's.
    NarrowedAway,
    /// The critical script of this name failed.
    CriticalFailed(String),
    FailFast,
    Interrupted,
}

impl SkipReason {
    /// Whether the case was prevented from running.
    pub(crate) fn is_blocked(&self) -> bool {
        matches!(self, Self::CriticalFailed(_) | Self::FailFast | Self::Interrupted)
    }
}

/// These words are the `reason` in a report, so goldens depend on them.
impl fmt::Display for SkipReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Asked(reason) => f.write_str(reason),
            Self::NotAdvertised(name) => write!(f, "the runtime does not advertise {name}"),
            Self::OtherPlatform(families) => write!(f, "only on {}", families.join(" and ")),
            Self::EmptyShard(shard) => write!(f, "shard {shard} has none of its grammars"),
            Self::NarrowedAway => f.write_str("--grammar and --theme leave none of its triples"),
            Self::CriticalFailed(name) => write!(f, "dependency_{name}_failed"),
            Self::FailFast => f.write_str("stopped by --fail-fast"),
            Self::Interrupted => f.write_str("interrupted"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Passed,
    /// It passed, after failing in an earlier attempt.
    Flaky,
    Skipped,
    KnownFailure,
    Failed,
}

impl Status {
    /// One of the three words that Nebula's runner knows.
    pub(crate) fn in_report(self) -> &'static str {
        match self {
            Self::Passed | Self::Flaky => "passed",
            Self::Skipped | Self::KnownFailure => "skipped",
            Self::Failed => "failed",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Flaky => "flaky",
            Self::KnownFailure => "known failure",
            other => other.in_report(),
        })
    }
}
