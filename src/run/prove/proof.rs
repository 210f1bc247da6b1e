//! A [`Proof`] is the result of planting one fault.

use crate::data::Failure;
use crate::report::draw_failure;
use crate::support::output::{BAD, FAINT, GOOD, NOTABLE};
use crate::support::{output, text};

pub(in crate::run) enum Proof {
    Caught(Box<Failure>),
    /// The case failed, but without the words that the fault expects.
    Missed {
        symptom: String,
        failure: Box<Failure>,
    },
    /// The case did not fail.
    Survived,
    /// The case made no request that the fault changed.
    NeverFired,
    /// The case does not pass on this target anyway, so there is nothing to prove.
    NotApplicable,
    /// The fault, or what the case depends on, failed for a reason of its own.
    Broken(Box<Failure>),
}

impl Proof {
    pub(in crate::run) fn is_problem(&self) -> bool {
        !matches!(self, Self::Caught(_) | Self::NotApplicable)
    }

    /// The line for `fault`, which names `case`.
    pub(in crate::run) fn line(&self, fault: &str, width: usize, case: &str) -> String {
        let case = text::visible(case);
        let rendered = |failure: &Failure| draw_failure(failure, output::has_colour());
        let (style, label, detail) = match self {
            Self::Caught(failure) => (
                GOOD,
                "caught",
                format!("by {case}: {FAINT}{}{FAINT:#}", text::clip(&failure.title(), 80)),
            ),
            Self::Missed { symptom, failure } => (
                BAD,
                "MISSED",
                format!(
                    "{case} failed, but not with \"{}\"\n{}",
                    text::visible(symptom),
                    rendered(failure)
                ),
            ),
            Self::NotApplicable => {
                (NOTABLE, "skipped", format!("{case} skips or is a known failure here"))
            }
            Self::Survived => {
                (BAD, "SURVIVED", format!("{case} did not fail, so it does not check this"))
            }
            Self::NeverFired => {
                (BAD, "NEVER FIRED", format!("it changed nothing that {case} sent or received"))
            }
            Self::Broken(failure) => {
                (BAD, "BROKEN", format!("it could not be tried\n{}", rendered(failure)))
            }
        };
        format!("  {style}{label:11}{style:#} {:width$}  {detail}", text::visible(fault))
    }
}
