//! The outputs of a run. Each is a [`Reporter`] that is made from the run's events alone.

mod artifacts;
mod diagnostic;
mod github;
mod html;
mod json;
mod junit;
mod last_failed;
mod markdown;
mod outputs;
mod ownership;
mod progress;
mod reporter;
mod reporters;
mod terminal;
mod trace;
mod triples;

pub(crate) use diagnostic::draw_failure;
pub(crate) use html::RerunFlag;
pub(crate) use last_failed::LastFailures;
pub(crate) use outputs::{DEFAULT_REPORT, Outputs};
pub(crate) use progress::ProgressLine;
pub(crate) use reporters::Reporters;
