//! The [`Explorer`] runs walks in parallel.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;

use rayon::ThreadPool;

use crate::data::{Activity, CaseEvent, Script};
use crate::run::side_by_side;
use crate::script::{Host, Route, Settings, Walk};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub(super) struct Explorer<'a> {
    pub(super) settings: &'a Settings,
    pub(super) model: &'a Script,
    /// Under `prove`, the fault that is planted in every walk.
    pub(super) fault: Option<&'a Path>,
    pub(super) pool: &'a ThreadPool,
    pub(super) report: Rc<dyn Fn(Activity)>,
}

/// A walk, with the label of its route and its trace.
pub(super) struct TracedWalk<L> {
    pub(super) label: L,
    pub(super) walk: Walk,
    pub(super) trace: Vec<Activity>,
}

impl Explorer<'_> {
    /// Runs `routes` in order, several at once, and passes each finished walk to `on_walk`. Once
    /// that returns `Break`, no more are started, and running ones are stopped and count as clean.
    ///
    /// `should_continue` is called before each random step, and `on_pause` at regular intervals.
    pub(super) fn race<L: Send>(
        &self,
        routes: impl Iterator<Item = (L, Route)> + Send,
        should_continue: impl Fn() -> bool + Sync,
        on_pause: impl Fn(),
        mut on_walk: impl FnMut(TracedWalk<L>) -> ControlFlow<()>,
    ) {
        let Self { model, fault, .. } = *self;
        let settings =
            &Settings { interrupt: self.settings.interrupt.child(), ..self.settings.clone() };
        let (routes, should_continue) = (&Mutex::new(routes), &should_continue);
        let next_route = move || {
            let mut routes = routes.lock().unwrap_or_else(PoisonError::into_inner);
            if settings.interrupt.is_raised() { None } else { routes.next() }
        };
        let (sender, walks) = mpsc::channel();
        let walk_routes = move || {
            while let Some((label, route)) = next_route() {
                let trace = Rc::new(RefCell::new(Vec::new()));
                let tracer = trace.clone();
                let observer = activities(move |it| tracer.borrow_mut().push(it));
                let walk = Host::new(settings.clone(), observer).walk(
                    model,
                    &route,
                    fault,
                    should_continue,
                );
                drop(sender.send(TracedWalk { label, walk, trace: trace.take() }));
            }
        };
        side_by_side::on_every_thread(self.pool, walk_routes, || {
            loop {
                match walks.recv_timeout(PROGRESS_INTERVAL).map(&mut on_walk) {
                    Ok(ControlFlow::Break(())) => settings.interrupt.raise(true),
                    Ok(ControlFlow::Continue(())) | Err(RecvTimeoutError::Timeout) => on_pause(),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.settings.interrupt.is_raised()
    }

    pub(super) fn progress(&self, task: String, done: usize, total: usize) {
        (self.report)(Activity::Progress { task, done, total: Some(total) });
    }
}

/// An observer for a host whose scripts are not cases of the run.
pub(super) fn activities(on_activity: impl Fn(Activity)) -> impl Fn(&CaseEvent) {
    move |event| {
        if let CaseEvent::Activity(activity) = event {
            on_activity(activity.clone());
        }
    }
}
