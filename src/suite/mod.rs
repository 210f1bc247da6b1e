//! Suites: discovery, declared order, and the runner with its [`Event`]s. Nothing here prints.

mod compiled_in;
mod discovery;
mod events;
mod prove;
mod runner;
mod selection;

pub(crate) use compiled_in::{CompiledIn, shipped_files};
pub(crate) use discovery::{Script, Suite, SuiteError};
pub(crate) use events::{CaseResult, Event, Sink, SuiteRun};
pub(crate) use prove::{Finding, faults_of, prove};
pub(crate) use runner::{Attempts, run};
pub(crate) use selection::{Choice, Selection};
