//! How a [`Call`] traces and counts the requests that it makes.

use std::cell::RefMut;
use std::time::Duration;

use super::native::Call;
use crate::Deadline;
use crate::data::{Activity, ErrorCode, Exchange};
use crate::nebula::{Caller, Driver, Interceptor, is_read_only};
use crate::script::case_state::Clues;
use crate::script::errors::thrown::{Thrown, code_of};

impl Call<'_> {
    pub(in crate::script) fn clues(&self) -> RefMut<'_, Clues> {
        RefMut::map(self.case(), |case| &mut case.clues)
    }

    /// The instance that stands in for `app()`, while a closure of a fault runs.
    pub(in crate::script) fn intercepted_app(&self) -> Option<Driver> {
        self.script.intercepted_app.borrow().clone()
    }

    /// Runs `work` without counting its requests as changes that this script has made.
    pub(in crate::script) fn without_counting_changes<T>(&self, work: impl FnOnce() -> T) -> T {
        let changes = self.script.changes.get();
        let outcome = work();
        self.script.changes.set(changes);
        outcome
    }
}

impl Caller for Call<'_> {
    type Error = Thrown;

    fn deadline(&self) -> Deadline {
        Call::deadline(self)
    }

    fn code_of(error: &Thrown) -> Option<ErrorCode> {
        code_of(error)
    }

    /// A launch during clean-up uses the start-up timeout, because a `defer` block's is too short.
    fn launch_deadline(&self) -> Deadline {
        let is_cleaning_up = self.case().resources.clean_up_clock.is_some();
        if is_cleaning_up { Deadline::after(Duration::MAX) } else { self.deadline() }
    }

    fn launched(&self, app: &Driver, took: Duration) {
        self.script.suite.emit_logs(app);
        let mut case = self.case();
        if case.resources.clean_up_clock.as_ref().is_some_and(|all| all.check().is_ok()) {
            case.clock.extend_by(took);
        }
    }

    fn record(&self, with: &Driver, exchange: Exchange) {
        // Any request can be refused, which would fail the case.
        self.case().record.checks += 1;
        self.case().clues.note(with, &exchange);
        if !is_read_only(&exchange.method) && exchange.error.is_none() {
            self.note_action();
            self.script.changes.update(|count| count + 1);
        }
        self.emit(Activity::Request(exchange, self.location()));
    }

    fn interceptor(&self) -> Option<&dyn Interceptor<Thrown>> {
        self.script.role.interceptor.as_deref()
    }
}
