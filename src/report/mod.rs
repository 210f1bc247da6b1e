//! What a run leaves: the JSON report and its goldens, and the outputs for people and CI.

mod conclusion;
mod flat;
mod github;
mod golden;
mod html;
mod json;
mod junit;
mod shards;
mod terminal;
mod trace;
mod triples;

pub(crate) use conclusion::Conclusion;
pub(crate) use github::report_to_github;
pub(crate) use golden::{Baseline, GoldenCheck, Goldens};
pub(crate) use html::{Timelines, write_html};
pub(crate) use json::{Platform, Report};
pub(crate) use junit::write_junit;
pub(crate) use shards::{Joined, Shards};
pub(crate) use terminal::Terminal;
pub(crate) use trace::Trace;
