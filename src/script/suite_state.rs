//! The [`SuiteState`]: what the scripts of one host share.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;

use super::library::Library;
use super::settings::Settings;
use crate::data::{Activity, CaseEvent, Problem, TargetKind};
use crate::fidelity::HighlighterPool;
use crate::nebula::Driver;
use crate::process;

pub(super) struct SuiteState {
    pub(super) settings: Settings,
    pub(super) library: Library,
    /// The runtime behind `app()` once it has been asked for, or why it would not start.
    pub(super) app: OnceCell<Result<Driver, Problem>>,
    pub(super) highlighters: HighlighterPool,
    announced: RefCell<HashSet<(TargetKind, String)>>,
    observer: Box<dyn Fn(&CaseEvent)>,
}

impl SuiteState {
    pub(super) fn new(
        settings: Settings,
        library: Library,
        observer: Box<dyn Fn(&CaseEvent)>,
    ) -> Self {
        let (app, highlighters, announced) = Default::default();
        let state = Self { settings, library, app, highlighters, announced, observer };
        // From here on, the processes that this thread starts are reported by it alone.
        state.emit_process_events();
        state
    }

    pub(super) fn started_app(&self) -> Option<&Driver> {
        self.app.get()?.as_ref().ok()
    }

    pub(super) fn emit(&self, event: &CaseEvent) {
        self.emit_process_events();
        (self.observer)(event);
    }

    pub(super) fn emit_process_events(&self) {
        for (at, event) in process::drain_journal() {
            (self.observer)(&CaseEvent::Activity(Activity::Process(at, event)));
        }
    }

    /// Says, once, that a target is in use.
    pub(super) fn announce(&self, kind: TargetKind, name: String) {
        if self.announced.borrow_mut().insert((kind, name.clone())) {
            self.emit(&CaseEvent::Activity(Activity::Target(kind, name)));
        }
    }

    /// Passes on the output of those of the app's launches that have ended.
    pub(super) fn emit_logs(&self, app: &Driver) {
        let logs = app.launched().map(|mut instance| instance.take_logs());
        for log in logs.unwrap_or_default() {
            self.emit(&CaseEvent::Activity(Activity::LaunchLog(log)));
        }
    }

    /// Ends a launched app for good, and passes on its logs.
    pub(super) fn shut_down(&self, app: &Driver) {
        if let Some(mut instance) = app.launched() {
            instance.kill();
        }
        self.emit_logs(app);
        app.shut_down();
    }
}
