//! A [`Call`]: how a native function reaches the script that called it.

use std::cell::RefMut;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use rhai::{NativeCallContext, Position};

use super::case_state::{CaseState, Stop};
use super::context::ScriptContext;
use super::errors::thrown::{Fallible, Thrown, halt};
use super::role::Role;
use super::settings::Settings;
use crate::Deadline;
use crate::model::{Activity, Failure, Location, Problem};
use crate::nebula::{Caller, Driver, Exchange, Interceptor, is_read_only};

pub(super) struct Call<'a> {
    pub(super) context: &'a NativeCallContext<'a>,
    pub(super) script: Rc<ScriptContext>,
}

impl<'a> Call<'a> {
    pub(super) fn of(context: &'a NativeCallContext<'a>) -> Self {
        let script = context.tag().and_then(|tag| tag.clone().try_cast());
        Self { context, script: script.expect("an interpreter tags its engine with the script") }
    }

    pub(super) fn case(&self) -> RefMut<'_, CaseState> {
        self.script.case()
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.script.suite.settings
    }

    pub(super) fn deadline(&self) -> Deadline {
        self.case().clock.clone()
    }

    pub(super) fn emit(&self, activity: Activity) {
        self.script.emit(activity);
    }

    pub(super) fn location(&self) -> Option<Location> {
        self.script.locate(self.context.call_position())
    }

    /// `problem` at this key of a map among the call's arguments, or else at the call.
    pub(super) fn throw_at_key(&self, key: &str, problem: Problem) -> Thrown {
        let position = || {
            let call = self.location()?;
            let found =
                call.find(&format!("{key}:")).or_else(|| call.find(&format!("\"{key}\"")))?;
            let line = self.context.call_position().line()? + found.line - call.line;
            Some(Position::new(line.try_into().ok()?, found.column.try_into().ok()?))
        };
        let mut error = Thrown::from(problem);
        error.set_position(position().unwrap_or(Position::NONE));
        error
    }

    /// `path` from the folder of the script that makes the call.
    pub(super) fn path(&self, path: &str) -> PathBuf {
        self.location().map_or_else(|| path.into(), |at| at.source.folder().join(path))
    }

    /// A [`Self::path`] that the script reads.
    pub(super) fn input(&self, path: &str) -> PathBuf {
        self.depends_on(self.path(path))
    }

    /// Has `--watch` rerun the script when `path` changes.
    pub(super) fn depends_on(&self, path: PathBuf) -> PathBuf {
        self.script.sources.borrow_mut().inputs.insert(path.clone());
        path
    }

    /// Lets the script go on, and fails the case at its end.
    pub(super) fn fail_at_end(&self, problem: Problem) {
        let failure = Failure::new(problem, self.location());
        self.case().record.failures.push(failure);
    }

    /// Halts a script that runs only to show its matrices, once it has shown one. From then on it
    /// works with a made-up score, and must not act on that.
    pub(super) fn halt_if_planning(&self) -> Fallible {
        match &self.script.role {
            Role::Planning(jobs) if !jobs.borrow().is_empty() => Err(self.stop(Stop::Finish)),
            _ => Ok(()),
        }
    }

    /// Ends the case, past any `catch`, once the result is thrown.
    pub(super) fn stop(&self, stop: Stop) -> Thrown {
        self.case().stop = Some(stop);
        halt()
    }

    /// Notes that the case has held the target to something.
    pub(super) fn note_check(&self) {
        self.case().record.checks += 1;
        self.note_action();
    }

    /// Notes that the case has changed something.
    pub(super) fn note_action(&self) {
        self.case().record.actions += 1;
    }

    /// Runs code that is allowed to fail. If it does, it may not have reached the matcher of an
    /// `expect(…)` that it began, and that is no mistake.
    pub(super) fn attempting<T>(&self, attempt: impl FnOnce() -> Fallible<T>) -> Fallible<T> {
        let newest = self.case().record.unmatched.keys().next_back().copied();
        attempt().inspect_err(|_| {
            self.case().record.unmatched.retain(|&number, _| Some(number) <= newest)
        })
    }

    /// Runs `wait`, during which a failed matcher is only a state that is yet to come.
    pub(super) fn waiting<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.case().clues.open_waits += 1;
        let outcome = wait();
        self.case().clues.open_waits -= 1;
        outcome
    }
}

impl Caller for Call<'_> {
    type Error = Thrown;

    fn deadline(&self) -> Deadline {
        Call::deadline(self)
    }

    /// A `defer` block's few seconds would not do for a launch, which has a limit of its own.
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
            if let Role::Fault(fault) = &self.script.role {
                let mut fault = fault.borrow_mut();
                fault.fired |= fault.acting_on.is_some();
            }
        }
        self.emit(Activity::Request(exchange, self.location()));
    }

    fn interceptor(&self) -> Option<&dyn Interceptor<Thrown>> {
        match &self.script.role {
            Role::Case(fault) => fault.as_deref(),
            Role::Walk(walk) => walk.fault.as_deref(),
            _ => None,
        }
    }
}
