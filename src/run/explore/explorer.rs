//! The [`Explorer`], which takes walks side by side until it has seen enough.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;

use rayon::ThreadPool;

use crate::data::{Activity, CaseEvent, Script};
use crate::script::{Host, Route, Settings, Walk};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub(super) struct Explorer<'a> {
    pub(super) settings: &'a Settings,
    pub(super) model: &'a Script,
    /// Under `prove`, what stands between every walk and its app.
    pub(super) fault: Option<&'a Path>,
    pub(super) pool: &'a ThreadPool,
    pub(super) report: Rc<dyn Fn(Activity)>,
}

/// A walk, with its label among the routes and all that happened on it.
pub(super) struct TracedWalk<L> {
    pub(super) label: L,
    pub(super) walk: Walk,
    pub(super) trace: Vec<Activity>,
}

impl Explorer<'_> {
    /// Takes `routes` in order, several at once, and hands each walk to `on_walk` as it ends. Once
    /// that breaks, no more are begun, and those under way are cut short and end clean.
    ///
    /// `goes_on` is asked before each random step, and `on_pause` is called now and then.
    pub(super) fn race<L: Send>(
        &self,
        routes: impl Iterator<Item = (L, Route)> + Send,
        goes_on: impl Fn() -> bool + Sync,
        on_pause: impl Fn(),
        mut on_walk: impl FnMut(TracedWalk<L>) -> ControlFlow<()>,
    ) {
        let Self { model, fault, .. } = *self;
        let settings =
            &Settings { interrupt: self.settings.interrupt.child(), ..self.settings.clone() };
        let (routes, goes_on) = (&Mutex::new(routes), &goes_on);
        let next_route = move || {
            let mut routes = routes.lock().unwrap_or_else(PoisonError::into_inner);
            if settings.interrupt.is_raised() { None } else { routes.next() }
        };
        let (sender, walks) = mpsc::channel();
        self.pool.in_place_scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.pool.current_num_threads()) {
                scope.spawn(move |_| {
                    while let Some((label, route)) = next_route() {
                        let trace = Rc::new(RefCell::new(Vec::new()));
                        let tracer = trace.clone();
                        let observer = activities(move |it| tracer.borrow_mut().push(it));
                        let walk = Host::new(settings.clone(), observer)
                            .walk(model, &route, fault, goes_on);
                        drop(sender.send(TracedWalk { label, walk, trace: trace.take() }));
                    }
                });
            }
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
