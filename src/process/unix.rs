//! Linux and macOS: a child's [`Tree`] is found in the process table and killed by signal.

use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, thread};

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, waitpid};
use process_wrap::std::{CommandWrap, CommandWrapper, ProcessSession};
use tokio::signal::unix::{SignalKind, signal};

use super::pipes::Pipes;
use super::recent::PidCheckpoint;
use super::scratch::RUN_ID;
use super::table::{EnvMarker, ProcessTable, unix_pid};
use super::{scratch, watchdog};

/// How long to wait after SIGKILL. Only another user's process, or one stuck in the kernel,
/// survives it.
const KILL_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) struct Tree {
    root: tokio::process::Child,
    /// The root's id, which its session keeps after the root has ended.
    session: u32,
    /// Nothing older than this belongs to the tree.
    began: Option<PidCheckpoint>,
}

impl Tree {
    pub(super) fn spawn(mut command: Command) -> io::Result<(Self, u32, Pipes)> {
        // With only a new process group, a program that uses our terminal would be suspended for
        // ever.
        ProcessSession.pre_spawn(&mut command, &CommandWrap::with_new("", |_| {}))?;
        let began = PidCheckpoint::now();
        let mut child = tokio::process::Command::from(command).spawn()?;
        let pipes = Pipes {
            stdin: child.stdin.take(),
            stdout: child.stdout.take(),
            stderr: child.stderr.take(),
        };
        let session = child.id().ok_or(io::ErrorKind::NotFound)?;
        watchdog::notify('+', session);
        Ok((Self { root: child, session, began }, session, pipes))
    }

    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        let was_known = self.root.id().is_some();
        let status = self.root.try_wait()?;
        if was_known && status.is_some() {
            watchdog::notify('-', self.session);
        }
        Ok(status)
    }

    pub(super) async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.root.wait().await.inspect(|_| watchdog::notify('-', self.session))
    }

    pub(super) fn kill(&mut self, marker: &EnvMarker) {
        // Once the root is reaped, its id may be reused by an unrelated process.
        let (session, is_reaped) = (self.session, self.root.id().is_none());
        let root = |table: &ProcessTable| (!is_reaped || !table.has(session)).then_some(session);
        let killed = kill_all(marker, self.began, |table| Vec::from_iter(root(table)));
        let _ = self.root.start_kill();
        let started = Instant::now();
        while matches!(self.try_wait(), Ok(None)) && started.elapsed() < KILL_TIMEOUT {
            thread::sleep(Duration::from_micros(200));
        }
        reap(killed.into_iter().filter(|&member| member != session));
    }
}

/// Kills `roots`, the processes that have `marker`, and all their descendants. Returns their ids.
///
/// Parents are killed first. Otherwise a terminal would see its shells exit, and save a session
/// without them.
fn kill_all(
    marker: &EnvMarker,
    since: Option<PidCheckpoint>,
    roots: impl Fn(&ProcessTable) -> Vec<u32>,
) -> Vec<u32> {
    let started = Instant::now();
    let mut found = Vec::new();
    loop {
        let table = ProcessTable::read_since(since);
        // A process may have started a child just before it died. That child is still in its group
        // or its session, so search from the processes already found too.
        let mut new =
            table.process_tree(roots(&table).into_iter().chain(found.iter().copied()), marker);
        new.retain(|member| !found.contains(member));
        for &member in &new {
            let _ = kill(unix_pid(member), Signal::SIGKILL);
        }
        found.extend(new);
        if !found.iter().any(|&member| table.is_running(member)) || started.elapsed() > KILL_TIMEOUT
        {
            return found;
        }
        thread::sleep(Duration::from_micros(500));
    }
}

/// Reaps those of `dead` that the engine adopted. For the others, `waitpid` fails harmlessly.
fn reap(dead: impl IntoIterator<Item = u32>) {
    for member in dead {
        let _ = waitpid(unix_pid(member), Some(WaitPidFlag::WNOHANG));
    }
}

/// When dropped, kills any process and removes any temporary folder that the run has left behind.
///
/// On Linux the engine adopts orphans, so it finds even those that cleared their environment. If
/// the engine is killed, the [`watchdog`] cleans up instead.
pub(crate) struct CleanupGuard {
    adopts_orphans: bool,
}

impl CleanupGuard {
    pub(crate) fn start() -> Self {
        // After `job & exec rhaiform`, or as a container's first process, we could adopt orphans
        // that this run did not start, and we must not kill those.
        let engine = std::process::id();
        let adopts_orphans = engine != 1 && ProcessTable::read().children(engine).next().is_none();
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(adopts_orphans);
        watchdog::start(|command| command.process_group(0));
        Self { adopts_orphans }
    }
}

impl Drop for CleanupGuard {
    fn drop(&mut self) {
        watchdog::stop();
        reap(kill_all(&EnvMarker::any_child(&RUN_ID), None, |table| {
            table.children(std::process::id()).filter(|_| self.adopts_orphans).collect()
        }));
        scratch::remove_all(&RUN_ID);
    }
}

/// The watchdog's main function. Waits for the engine to exit, then cleans up after its run.
pub(crate) fn run_watchdog(run_id: &str) {
    let roots = watchdog::wait_for_engine_exit();
    kill_all(&EnvMarker::any_child(run_id), None, |_| roots.clone());
    scratch::remove_all(run_id);
}

/// Installs the signal handlers. The future calls `on_stop` for each signal, with `true` for
/// Ctrl-C.
pub(crate) fn listen_for_stop_signals(
    on_stop: impl Fn(bool),
) -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hangup = signal(SignalKind::hangup())?;
    Ok(async move {
        loop {
            on_stop(tokio::select! {
                _ = interrupt.recv() => true,
                _ = terminate.recv() => false,
                _ = hangup.recv() => false,
            });
        }
    })
}
