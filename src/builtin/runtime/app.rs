//! [`App`] holds the workspace behind a lock. Unless a quirk is on, every change is published
//! before the lock is released, so a request for a snapshot can return the last one published.

use std::sync::mpsc::Receiver;
use std::sync::{Arc, RwLock, Weak, mpsc};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use alacritty_terminal::sync::FairMutex;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::autosave::Autosave;
use super::ownership::{Endpoint, Ownership};
use super::quirks::{Quirk, Quirks, TICK};
use super::settings::Settings;
use super::shell::Launcher;
use super::state::{RuntimeSnapshot, Session, Workspace};
use super::terminal::Notification;
use crate::Deadline;

const FRAME: Duration = Duration::from_millis(16);

pub(super) struct App {
    /// The lock is fair, so that a pane that sends many notifications cannot starve requests.
    state: FairMutex<State>,
    endpoint: Endpoint,
    ownership: Ownership,
    quirks: Quirks,
    started: Instant,
    quitting: CancellationToken,
    /// Work that must clean up before the process exits holds a read lock on this.
    active_work: RwLock<()>,
}

struct State {
    workspace: Workspace,
    snapshot: RuntimeSnapshot,
    watchers: Vec<Watcher>,
    autosave: Autosave,
}

type Callback = dyn FnMut(&Workspace, &RuntimeSnapshot) -> bool + Send;

/// A callback that sees every revision, until it returns `false` or its [`Watch`] is dropped.
struct Watcher {
    callback: Box<Callback>,
    handle: Weak<()>,
}

/// Dropping this removes the watcher.
pub(super) struct Watch {
    _handle: Arc<()>,
}

/// The result of [`App::find`], which may not have arrived yet.
pub(super) struct Pending<T> {
    answer: Receiver<T>,
    _watch: Watch,
}

impl<T> Pending<T> {
    pub(super) fn wait(&self, timeout: Duration) -> Option<T> {
        self.answer.recv_timeout(timeout).ok()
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
            let on_notifications = Arc::new(move |pane_id, notifications| {
                if let Some(app) = app.upgrade() {
                    app.receive(pane_id, notifications);
                }
            });
            let quirks = settings.quirks;
            let workspace = Workspace::new(settings, launcher, on_notifications);
            let state = State {
                workspace,
                snapshot: RuntimeSnapshot::default(),
                watchers: Vec::new(),
                autosave,
            };
            Self {
                state: FairMutex::new(state),
                endpoint,
                ownership,
                quirks,
                started: Instant::now(),
                quitting: CancellationToken::new(),
                active_work: RwLock::default(),
            }
        })
    }

    pub(super) fn token(&self) -> &str {
        &self.endpoint.token
    }

    pub(super) fn write_port_file(&self) -> io::Result<()> {
        self.ownership.write_port_file(&self.endpoint)
    }

    /// Starts the thread that applies the resizes and Enter keys that quirks have delayed.
    pub(super) fn start_frame_loop(self: &Arc<Self>) -> io::Result<()> {
        if self.quirks == Quirks::default() {
            return Ok(());
        }
        let app = Arc::clone(self);
        let frame_loop = move || loop {
            thread::sleep(FRAME);
            let workspace = &mut app.state.lock().workspace;
            workspace.arrange();
            workspace.panes().for_each(|pane| pane.terminal.emulator.lock().release_enter_if_due());
        };
        thread::Builder::new().spawn(frame_loop).map(drop)
    }

    /// With the `tick` quirk, sleeps until the next tick, when Nebula would pick up the request.
    pub(super) fn wait_for_tick(&self) {
        if self.quirks.has(Quirk::Tick) {
            let ticks = self.started.elapsed().div_duration_f64(TICK).ceil();
            thread::sleep(TICK.mul_f64(ticks).saturating_sub(self.started.elapsed()));
        }
    }

    pub(super) fn snapshot(&self) -> RuntimeSnapshot {
        let mut state = self.state.lock();
        if self.quirks.has(Quirk::QuietIdle) {
            state.publish();
        }
        state.snapshot.clone()
    }

    /// The latest snapshot as JSON. Unlike [`Self::snapshot`], this never publishes one.
    pub(super) fn last_published(&self) -> Value {
        let json = Arc::clone(&self.state.lock().snapshot.json);
        serde_json::from_str(&json).expect("a snapshot is JSON")
    }

    pub(super) fn read<T>(&self, callback: impl FnOnce(&Workspace) -> T) -> T {
        callback(&self.state.lock().workspace)
    }

    /// Makes a change, and returns its result together with the snapshot after it.
    pub(super) fn update<T, E>(
        &self,
        change: impl FnOnce(&mut Workspace) -> Result<T, E>,
    ) -> Result<(T, RuntimeSnapshot), E> {
        let mut state = self.state.lock();
        let result = change(&mut state.workspace)?;
        state.publish();
        Ok((result, state.snapshot.clone()))
    }

    /// Calls `callback` with the current revision and each later one, until it returns `false`.
    pub(super) fn watch(
        &self,
        mut callback: impl FnMut(&Workspace, &RuntimeSnapshot) -> bool + Send + 'static,
    ) -> Watch {
        let handle = Arc::new(());
        let mut state = self.state.lock();
        state.watchers.retain(Watcher::is_active);
        if callback(&state.workspace, &state.snapshot) {
            state
                .watchers
                .push(Watcher { callback: Box::new(callback), handle: Arc::downgrade(&handle) });
        }
        Watch { _handle: handle }
    }

    /// Calls `find` with each revision until it returns a value.
    pub(super) fn find<T: Send + 'static>(
        &self,
        mut find: impl FnMut(&Workspace, &RuntimeSnapshot) -> Option<T> + Send + 'static,
    ) -> Pending<T> {
        let (found, answer) = mpsc::channel();
        let watch = self.watch(move |workspace, snapshot| {
            find(workspace, snapshot).map(|answer| found.send(answer)).is_none()
        });
        Pending { answer, _watch: watch }
    }

    /// Runs `work` with a deadline. Quitting cancels the deadline and waits for `work` to return.
    pub(super) fn run_cancellable<T>(
        &self,
        limit: Duration,
        work: impl FnOnce(&Deadline) -> T,
    ) -> T {
        let _active = self.active_work.read();
        work(&Deadline::new(limit, self.quitting.clone()))
    }

    fn receive(&self, pane_id: u64, notifications: Vec<Notification>) {
        let mut state = self.state.lock();
        // Even with the `quiet-idle` quirk, a pane's exit and the progress of a `pane.run` are
        // published at once.
        let should_publish = !self.quirks.has(Quirk::QuietIdle)
            || notifications
                .iter()
                .any(|notification| matches!(notification, Notification::Exited(_)))
            || state.workspace.panes().any(|pane| pane.task.active_run.is_some());
        if state.workspace.receive(pane_id, notifications).is_ok() && should_publish {
            state.publish();
            if state.snapshot.is_last {
                drop(state);
                self.quit();
            }
        }
    }

    /// Saves the session, stops the shells and exits.
    pub(super) fn quit(&self) -> ! {
        self.quitting.cancel();
        let _active_work = self.active_work.write();
        // The lock is never released, so the exiting shells cannot change the saved session.
        let mut state = self.state.lock();
        self.ownership.remove_port_file(&self.endpoint);
        state.workspace.panes().for_each(|pane| pane.terminal.hang_up());
        state.autosave.finish();
        process::exit(0)
    }
}

impl State {
    fn publish(&mut self) {
        let Self { workspace, snapshot, watchers, autosave } = self;
        workspace.arrange();
        workspace.update_agents();
        if !snapshot.refresh(workspace) {
            return;
        }
        watchers
            .retain_mut(|watcher| watcher.is_active() && (watcher.callback)(workspace, snapshot));
        if let Some(session) = Session::of(workspace) {
            autosave.schedule(session);
        }
    }
}

impl Watcher {
    fn is_active(&self) -> bool {
        self.handle.strong_count() > 0
    }
}
