//! A [`Session`]: what scripts share while a suite runs, and how native functions reach it.

use std::cell::{RefCell, RefMut};
use std::collections::{BTreeSet, VecDeque};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rhai::{Dynamic, Engine, FnPtr, FuncArgs, NativeCallContext, Position};
use serde_json::{Map, Value};

use super::activity::Activity;
use super::api::{Declarations, Fault, Process, Purpose};
use super::imports::Modules;
use super::problem::{Fallible, Problem};
use super::runtime::{Runtime, Target};
use super::sources::Sources;
use super::watchdog::Watchdog;
use super::{Location, Screen};
use crate::fidelity::{AdapterPool, Comparison, MatrixSettings, PinnedInputs};
use crate::support::interrupt::Interrupt;
use crate::{Deadline, process};

/// What the command line decides for scripts.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) target: Target,
    /// Replaces the default time limits of cases and matrices.
    pub(crate) timeout: Option<Duration>,
    pub(crate) matrices: MatrixSettings,
    pub(crate) interrupt: Interrupt,
}

pub(super) struct Session {
    pub(super) settings: Settings,
    pub(super) sources: RefCell<Sources>,
    pub(super) modules: RefCell<Modules>,
    /// The runtime behind `app()` once it has been asked for, or why it would not start.
    pub(super) runtime: RefCell<Option<Result<Runtime, Problem>>>,
    pub(super) deadline: RefCell<Deadline>,
    pub(super) script: RefCell<ScriptState>,
    /// Present while a `suite.rhai` runs.
    pub(super) declarations: RefCell<Option<Declarations>>,
    /// Present while `prove` plants a fault.
    pub(super) fault: RefCell<Option<Fault>>,
    pub(super) purpose: RefCell<Purpose>,
    /// What the provenance script has said.
    pub(super) pinned: RefCell<Option<PinnedInputs>>,
    pub(super) adapters: AdapterPool,
    observer: Box<dyn Fn(&Activity)>,
}

/// What lasts for one script.
#[derive(Default)]
pub(super) struct ScriptState {
    pub(super) fields: Map<String, Value>,
    pub(super) comparisons: Vec<Comparison>,
    /// Fails the script at its end, unless something more telling has by then.
    pub(super) objection: Option<(Problem, Position)>,
    pub(super) skipped: Option<String>,
    pub(super) watchdog: Watchdog,
    pub(super) deferred: Vec<Callback>,
    pub(super) cleaning_up: bool,
    pub(super) processes: Vec<Process>,
    /// Each `expect(…)` that has met no matcher yet.
    pub(super) unmatched: Vec<Position>,
    /// Shortens every wait, so that `prove` need not sit out the ones that it dooms.
    pub(super) patience_cap: Option<Duration>,
    pub(super) open_waits: usize,
    pub(super) longest_wait: Duration,
    /// The files and folders that it has read, besides scripts.
    pub(super) inputs: BTreeSet<PathBuf>,
    pub(super) used_app: bool,
    pub(super) last_pane: Option<u64>,
    pub(super) last_read: Option<Screen>,
    pub(super) recent_replies: VecDeque<String>,
}

impl Session {
    pub(super) fn new(settings: Settings, observer: Box<dyn Fn(&Activity)>) -> Self {
        Self {
            deadline: settings.interrupt.deadline(Duration::MAX).into(),
            settings,
            observer,
            sources: RefCell::default(),
            modules: RefCell::default(),
            runtime: RefCell::default(),
            script: RefCell::default(),
            declarations: RefCell::default(),
            fault: RefCell::default(),
            purpose: RefCell::default(),
            pinned: RefCell::default(),
            adapters: AdapterPool::default(),
        }
    }

    pub(super) fn deadline(&self) -> Deadline {
        self.deadline.borrow().clone()
    }

    pub(super) fn locate(&self, position: Position) -> Option<Location> {
        self.sources.borrow().locate(position)
    }

    /// The file of the script that is running, as against one that it imports.
    pub(super) fn script_path(&self) -> PathBuf {
        self.sources.borrow().paths().next().unwrap_or_default()
    }

    pub(super) fn emit(&self, activity: &Activity) {
        self.emit_process_events();
        (self.observer)(activity);
    }

    pub(super) fn emit_process_events(&self) {
        for (at, event) in process::drain_journal() {
            (self.observer)(&Activity::Process { at, event: &event });
        }
    }
}

/// One call of a native function.
pub(super) struct Call<'a> {
    pub(super) context: &'a NativeCallContext<'a>,
    pub(super) session: Rc<Session>,
}

impl<'a> Call<'a> {
    pub(super) fn of(context: &'a NativeCallContext<'a>) -> Self {
        let session = context.tag().and_then(|tag| tag.clone().try_cast());
        Self { context, session: session.expect("the host tags its engine with the session") }
    }

    pub(super) fn script(&self) -> RefMut<'_, ScriptState> {
        self.session.script.borrow_mut()
    }

    pub(super) fn deadline(&self) -> Deadline {
        self.session.deadline()
    }

    pub(super) fn location(&self) -> Option<Location> {
        self.session.locate(self.context.call_position())
    }

    /// `path` from the folder of the script that makes the call.
    pub(super) fn path(&self, path: &str) -> PathBuf {
        self.location().map_or_else(|| path.into(), |at| at.source.folder().join(path))
    }

    /// A [`Self::path`] that the script reads, so that `--watch` reruns it on a change.
    pub(super) fn input(&self, path: &str) -> PathBuf {
        let path = self.path(path);
        self.script().inputs.insert(path.clone());
        path
    }

    /// Lets the script go on to its gates, but not pass.
    pub(super) fn object(&self, problem: Problem) {
        self.script().objection.get_or_insert((problem, self.context.call_position()));
    }

    /// Runs `wait` with the patience that the script asked for, less any cap.
    pub(super) fn waiting<T>(&self, asked: Duration, wait: impl FnOnce(Duration) -> T) -> T {
        let patience = self.script().patience_cap.map_or(asked, |cap| cap.min(asked));
        let started = Instant::now();
        self.script().open_waits += 1;
        let outcome = wait(patience);
        let mut script = self.script();
        script.open_waits -= 1;
        script.longest_wait = script.longest_wait.max(started.elapsed());
        outcome
    }
}

/// A closure to call later, with the functions and imports that it could see.
#[derive(Clone)]
#[expect(deprecated, reason = "Rhai marks the store as volatile, not as going away")]
pub(super) struct Callback {
    function: FnPtr,
    context: rhai::NativeCallContextStore,
}

#[expect(deprecated, reason = "as above")]
impl Callback {
    pub(super) fn new(call: &Call, function: FnPtr) -> Self {
        Self { function, context: call.context.store_data() }
    }

    pub(super) fn call(&self, engine: &Engine, arguments: impl FuncArgs) -> Fallible<Dynamic> {
        self.function.call_within_context(&self.context.create_context(engine), arguments)
    }
}
