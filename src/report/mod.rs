//! What a run leaves: the JSON report and its goldens, and the outputs for people and CI.

mod conclusion;
mod flat;
mod golden;
mod json;
mod terminal;
mod trace;

pub(crate) use conclusion::Conclusion;
pub(crate) use golden::{Baseline, GoldenCheck, Goldens};
pub(crate) use json::{Platform, Report};
pub(crate) use terminal::Terminal;
pub(crate) use trace::Trace;
