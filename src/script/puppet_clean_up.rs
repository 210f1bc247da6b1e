//! Ends a case's puppets, at a time when no script is running.

use super::context::ScriptContext;
use super::limits::CLEAN_UP_TIMEOUT;
use crate::Deadline;
use crate::data::{Activity, ErrorCode, Exchange, Failure};
use crate::nebula::{Caller, Driver, DriverError};

/// Ends the puppets that started when the case had at least this many `defer` blocks, last first.
/// It returns a failure for each that had died unnoticed.
pub(super) fn end_puppets(context: &ScriptContext, blocks_before: usize) -> Vec<Failure> {
    let mut case = context.case();
    let due = case.resources.puppets.extract_if(.., |it| it.blocks_before >= blocks_before);
    let due = Vec::from_iter(due);
    drop(case);
    let caller = CleanUpCaller { context, deadline: Deadline::after(CLEAN_UP_TIMEOUT) };
    let failures = due.into_iter().rev().filter_map(|due| {
        let error = due.puppet.clean_up(&caller).err()?;
        Some(Failure::new(error.into(), due.started_at))
    });
    failures.collect()
}

/// Puts the puppets' ends in the trace.
struct CleanUpCaller<'a> {
    context: &'a ScriptContext,
    deadline: Deadline,
}

impl Caller for CleanUpCaller<'_> {
    type Error = DriverError;

    fn deadline(&self) -> Deadline {
        self.deadline.clone()
    }

    fn code_of(error: &DriverError) -> Option<ErrorCode> {
        Deadline::code_of(error)
    }

    fn record(&self, _with: &Driver, exchange: Exchange) {
        self.context.emit(Activity::Request(exchange, None));
    }
}
