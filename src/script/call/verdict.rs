//! What a [`Call`] adds to the verdict of its case.

use std::cell::RefMut;

use serde_json::Value;

use super::native::Call;
use crate::data::{Failure, Problem};
use crate::script::case_state::{Record, Stop};
use crate::script::errors::thrown::{Fallible, Thrown, halt};
use crate::script::judge::Judge;
use crate::script::limits::MAX_RECORDED_BYTES;
use crate::support::files::MIB;

impl Call<'_> {
    /// What has been gathered for the verdict and the report.
    pub(in crate::script) fn case_record(&self) -> RefMut<'_, Record> {
        RefMut::map(self.case(), |case| &mut case.record)
    }

    pub(in crate::script) fn case_name(&self) -> String {
        self.case().name.clone()
    }

    pub(in crate::script) fn judge(&self) -> Judge<'_> {
        Judge { engine: self.context.engine(), context: &self.script }
    }

    /// Sets one of the case's fields in the report.
    pub(in crate::script) fn record_field(&self, key: &str, value: Value) -> Fallible {
        let size = |value: &Value| key.len() + value.to_string().len();
        let replaced = self.case_record().fields.get(key).map_or(0, size);
        let total = self.script.recorded_bytes.get() + size(&value) - replaced;
        if total > MAX_RECORDED_BYTES {
            let problem = Problem::mistake(format!(
                "the script is over the limit of {} MiB for what it and its variants record",
                MAX_RECORDED_BYTES / MIB
            ));
            return Err(problem
                .help("record a `sha256` of it, or keep it with `save_artifact`")
                .into());
        }
        self.script.recorded_bytes.set(total);
        self.case_record().fields.insert(key.into(), value);
        // Goldens may compare the field, so it counts as a check.
        self.note_check();
        Ok(())
    }

    /// Notes that the `expect(…)` with this number has got its matcher.
    pub(in crate::script) fn note_matched(&self, number: usize) {
        // A variant may finish an expectation that the case around it began.
        for case in self.script.cases.borrow_mut().iter_mut() {
            case.record.unmatched.remove(&number);
        }
        self.note_check();
    }

    /// Lets the script go on, and fails the case at its end.
    pub(in crate::script) fn fail_at_end(&self, problem: Problem) {
        let failure = Failure::new(problem, self.location());
        self.case().record.failures.push(failure);
    }

    /// Returns an error that ends the case. A script cannot catch it.
    pub(in crate::script) fn stop(&self, stop: Stop) -> Thrown {
        self.case().stop = Some(stop);
        halt()
    }

    /// Records that the case has checked something.
    pub(in crate::script) fn note_check(&self) {
        self.case().record.checks += 1;
        self.note_action();
    }

    /// Notes that the case has changed something.
    pub(in crate::script) fn note_action(&self) {
        self.case().record.actions += 1;
    }

    /// Runs code that is allowed to fail. If it does, it may not have reached the matcher of an
    /// `expect(…)` that it began, and that is no mistake.
    pub(in crate::script) fn attempting<T>(
        &self,
        attempt: impl FnOnce() -> Fallible<T>,
    ) -> Fallible<T> {
        let newest = self.case().record.unmatched.keys().next_back().copied();
        attempt().inspect_err(|_| {
            self.case().record.unmatched.retain(|&number, _| Some(number) <= newest)
        })
    }

    /// Runs `wait`. During it, a failed matcher only means that the wait must go on.
    pub(in crate::script) fn waiting<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.case().clues.open_waits += 1;
        let outcome = wait();
        self.case().clues.open_waits -= 1;
        outcome
    }
}
