//! The plain data that scripts produce and reporters consume. Nothing here runs a program or draws.

mod breakdown;
mod command_error;
mod conclusion;
mod error_code;
mod event;
mod failure;
mod platform;
mod problem;
mod report;
mod results;
pub(crate) mod screens;
mod source;
mod suite;
mod target;
pub(crate) mod tokens;
mod verdict;

pub(crate) use breakdown::Breakdown;
pub(crate) use command_error::CommandError;
pub(crate) use conclusion::{
    Conclusion, GoldenCheck, GoldenMismatch, Outcome, RunConclusion, SuitePaths,
};
pub(crate) use error_code::ErrorCode;
pub(crate) use event::{Activity, CaseEvent, Event, Exchange, ProcessEvent};
pub(crate) use failure::{Failure, PaneContents, Severity};
pub(crate) use platform::{FAMILIES, Platform};
pub(crate) use problem::Problem;
pub(crate) use report::{Report, ReportedCase, ShardRecord};
pub(crate) use results::{CaseResult, SuiteRun};
pub(crate) use source::{Location, Source};
pub(crate) use suite::{Script, Selection, Suite, script_of};
pub(crate) use target::TargetKind;
pub(crate) use verdict::{SkipReason, Status, Verdict};
