//! [`App`]: the workspace behind its lock. Unless a quirk says otherwise, every change is published
//! before the lock is released, so reading a snapshot is only a matter of sharing the last one.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, RwLock, Weak};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use alacritty_terminal::sync::FairMutex;
use tokio_util::sync::CancellationToken;

use super::autosave::Autosave;
use super::model::{Session, Snapshot, Workspace};
use super::ownership::{Endpoint, Ownership};
use super::quirks::{Quirk, Quirks, TICK};
use super::settings::Settings;
use super::shell::Launcher;
use super::terminal::Signal;
use crate::Deadline;

const FRAME: Duration = Duration::from_millis(16);

pub(super) struct App {
    /// Fair, so that a pane that floods it with signals cannot starve requests.
    state: FairMutex<State>,
    endpoint: Endpoint,
    ownership: Ownership,
    quirks: Quirks,
    started: Instant,
    quitting: CancellationToken,
    /// Held for reading by work that has to clean up before the process ends.
    errands: RwLock<()>,
}

struct State {
    workspace: Workspace,
    snapshot: Snapshot,
    watchers: Vec<Watcher>,
    autosave: Autosave,
}

type Look = dyn FnMut(&Workspace, &Snapshot) -> bool + Send;

/// Sees every revision, however brief, until `look` gives `false` or its [`Watch`] is dropped.
struct Watcher {
    look: Box<Look>,
    wanted: Weak<()>,
}

/// Keeps a watcher going.
pub(super) struct Watch {
    _wanted: Arc<()>,
}

/// The first answer that a watcher finds.
pub(super) struct Pending<T> {
    answer: Receiver<T>,
    _watch: Watch,
}

impl<T> Pending<T> {
    pub(super) fn wait(&self, patience: Duration) -> Option<T> {
        self.answer.recv_timeout(patience).ok()
    }
}

impl App {
    pub(super) fn new(
        settings: Settings,
        launcher: Launcher,
        endpoint: Endpoint,
        ownership: Ownership,
        autosave: Autosave,
    ) -> Arc<Self> {
        Arc::new_cyclic(|app: &Weak<Self>| {
            let app = app.clone();
            let on_signals = Arc::new(move |pane_id, signals| {
                if let Some(app) = app.upgrade() {
                    app.receive(pane_id, signals);
                }
            });
            let quirks = settings.quirks;
            let workspace = Workspace::new(settings, launcher, on_signals);
            let state =
                State { workspace, snapshot: Snapshot::default(), watchers: Vec::new(), autosave };
            Self {
                state: FairMutex::new(state),
                endpoint,
                ownership,
                quirks,
                started: Instant::now(),
                quitting: CancellationToken::new(),
                errands: RwLock::default(),
            }
        })
    }

    pub(super) fn token(&self) -> &str {
        &self.endpoint.token
    }

    pub(super) fn advertise(&self) -> io::Result<()> {
        self.ownership.advertise(&self.endpoint)
    }

    /// Starts the thread that carries out what the quirks have put off.
    pub(super) fn start_frames(self: &Arc<Self>) -> io::Result<()> {
        if self.quirks == Quirks::default() {
            return Ok(());
        }
        let app = Arc::clone(self);
        let draw = move || loop {
            thread::sleep(FRAME);
            let workspace = &mut app.state.lock().workspace;
            workspace.arrange();
            workspace.panes().for_each(|pane| pane.terminal.emulator.lock().release_enter_if_due());
        };
        thread::Builder::new().spawn(draw).map(drop)
    }

    /// Holds a request up until it would be picked up.
    pub(super) fn await_tick(&self) {
        if self.quirks.has(Quirk::Tick) {
            let ticks = self.started.elapsed().div_duration_f64(TICK).ceil();
            thread::sleep(TICK.mul_f64(ticks).saturating_sub(self.started.elapsed()));
        }
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let mut state = self.state.lock();
        if self.quirks.has(Quirk::QuietIdle) {
            state.publish();
        }
        state.snapshot.clone()
    }

    pub(super) fn read<T>(&self, look: impl FnOnce(&Workspace) -> T) -> T {
        look(&self.state.lock().workspace)
    }

    /// Makes a change, and gives its result with the snapshot that follows it.
    pub(super) fn update<T, E>(
        &self,
        change: impl FnOnce(&mut Workspace) -> Result<T, E>,
    ) -> Result<(T, Snapshot), E> {
        let mut state = self.state.lock();
        let result = change(&mut state.workspace)?;
        state.publish();
        Ok((result, state.snapshot.clone()))
    }

    /// Shows `look` the present revision and each later one, for as long as it gives `true`.
    pub(super) fn watch(
        &self,
        mut look: impl FnMut(&Workspace, &Snapshot) -> bool + Send + 'static,
    ) -> Watch {
        let wanted = Arc::new(());
        let mut state = self.state.lock();
        state.watchers.retain(Watcher::is_wanted);
        if look(&state.workspace, &state.snapshot) {
            state.watchers.push(Watcher { look: Box::new(look), wanted: Arc::downgrade(&wanted) });
        }
        Watch { _wanted: wanted }
    }

    /// Watches until `find` has an answer.
    pub(super) fn find<T: Send + 'static>(
        &self,
        mut find: impl FnMut(&Workspace, &Snapshot) -> Option<T> + Send + 'static,
    ) -> Pending<T> {
        let (found, answer) = mpsc::channel();
        let watch = self.watch(move |workspace, snapshot| {
            find(workspace, snapshot).map(|answer| found.send(answer)).is_none()
        });
        Pending { answer, _watch: watch }
    }

    /// Runs `work` under a deadline that quitting interrupts, and makes quitting wait for it.
    pub(super) fn errand<T>(&self, limit: Duration, work: impl FnOnce(&Deadline) -> T) -> T {
        let _errand = self.errands.read();
        work(&Deadline::new(limit, self.quitting.clone()))
    }

    fn receive(&self, pane_id: u64, signals: Vec<Signal>) {
        let mut state = self.state.lock();
        // The end of a pane, and of a run that somebody waits for, is news in any build.
        let is_news = !self.quirks.has(Quirk::QuietIdle)
            || signals.iter().any(|signal| matches!(signal, Signal::Exited))
            || state.workspace.panes().any(|pane| pane.task.active_run.is_some());
        if state.workspace.receive(pane_id, signals).is_ok() && is_news {
            state.publish();
            if state.snapshot.is_last {
                drop(state);
                self.quit();
            }
        }
    }

    /// The clean exit.
    pub(super) fn quit(&self) -> ! {
        self.quitting.cancel();
        let _errands = self.errands.write();
        // Never released, so the shells' deaths cannot reach the saved session.
        let mut state = self.state.lock();
        self.ownership.withdraw(&self.endpoint);
        state.workspace.panes().for_each(|pane| pane.terminal.hang_up());
        state.autosave.finish();
        process::exit(0)
    }
}

impl State {
    fn publish(&mut self) {
        let Self { workspace, snapshot, watchers, autosave } = self;
        workspace.arrange();
        if !snapshot.refresh(workspace) {
            return;
        }
        watchers.retain_mut(|watcher| watcher.is_wanted() && (watcher.look)(workspace, snapshot));
        if let Some(session) = Session::of(workspace) {
            autosave.offer(session);
        }
    }
}

impl Watcher {
    fn is_wanted(&self) -> bool {
        self.wanted.strong_count() > 0
    }
}
