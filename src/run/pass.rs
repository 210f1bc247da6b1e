//! A [`Pass`]: one suite on one shell, ready to run; and the [`Sink`] that its events go to.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Instant;

use crate::data::{
    Activity, CaseEvent, CaseResult, Event, Selection, SuitePaths, SuiteRun, TargetKind,
};
use crate::golden::Goldens;
use crate::report::Reporters;
use crate::script::Settings;

pub(super) struct Pass {
    /// Distinct from that of every other pass in the run.
    pub(super) name: String,
    pub(super) selection: Selection,
    /// The shell that `--shell` asked for.
    pub(super) shell: Option<String>,
    pub(super) settings: Settings,
    pub(super) goldens: Option<Goldens>,
    pub(super) paths: SuitePaths,
}

/// Hands events to the reporters, and notes which targets they name. Clones share both.
#[derive(Clone)]
pub(super) struct Sink {
    pub(super) reporters: Rc<RefCell<Reporters>>,
    targets: Rc<RefCell<BTreeMap<TargetKind, String>>>,
}

impl Sink {
    pub(super) fn new(reporters: Reporters) -> Self {
        Self { reporters: Rc::new(reporters.into()), targets: Rc::default() }
    }

    pub(super) fn send(&self, event: &Event) {
        self.reporters.borrow_mut().report(event);
    }

    pub(super) fn case(&self, event: &CaseEvent) {
        if let CaseEvent::Activity(Activity::Target(kind, name)) = event {
            self.targets.borrow_mut().insert(*kind, name.clone());
        }
        self.send(&Event::Case(event));
    }

    /// For a host to send its events here.
    pub(super) fn observer(&self) -> impl Fn(&CaseEvent) + use<> {
        let sink = self.clone();
        move |event| sink.case(event)
    }

    /// One round of `pass`, whose results come from `run_cases`.
    pub(super) fn round(
        &self,
        pass: &Pass,
        round: usize,
        run_cases: impl FnOnce() -> Vec<CaseResult>,
    ) -> SuiteRun {
        let Pass { name, selection, paths, .. } = pass;
        let started = Instant::now();
        self.send(&Event::SuiteStarted { name, selection, paths, round });
        let cases = run_cases();
        let (selection, targets, duration) =
            (selection.clone(), self.targets.take(), started.elapsed());
        SuiteRun { selection, cases, targets, duration, round, attempts: 1, repeats: 1 }
    }
}
