//! Linux and macOS: a child's [`Tree`] is found in the process table and killed by signal.

use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, thread};

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, waitpid};
use process_wrap::std::{CommandWrap, CommandWrapper, ProcessSession};
use tokio::signal::unix::{SignalKind, signal};

use super::janitor;
use super::pipes::Pipes;
use super::recent::Moment;
use super::scratch::{self, RUN_ID};
use super::table::{Mark, Table, unix_pid};

/// SIGKILL fails only on a process of another user, or one stuck in the kernel.
const KILL_PATIENCE: Duration = Duration::from_secs(3);

pub(super) struct Tree {
    root: tokio::process::Child,
    /// The root's id, which its session keeps after the root has ended.
    session: u32,
    /// Nothing older than this belongs to the tree.
    began: Option<Moment>,
}

impl Tree {
    pub(super) fn spawn(mut command: Command) -> io::Result<(Self, u32, Pipes)> {
        // In a mere process group, a program that touches our terminal would be stopped for good.
        ProcessSession.pre_spawn(&mut command, &CommandWrap::with_new("", |_| {}))?;
        let began = Moment::now();
        let mut child = tokio::process::Command::from(command).spawn()?;
        let pipes = Pipes {
            stdin: child.stdin.take(),
            stdout: child.stdout.take(),
            stderr: child.stderr.take(),
        };
        let session = child.id().ok_or(io::ErrorKind::NotFound)?;
        janitor::tell('+', session);
        Ok((Self { root: child, session, began }, session, pipes))
    }

    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        let was_known = self.root.id().is_some();
        let status = self.root.try_wait()?;
        if was_known && status.is_some() {
            janitor::tell('-', self.session);
        }
        Ok(status)
    }

    pub(super) async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.root.wait().await.inspect(|_| janitor::tell('-', self.session))
    }

    pub(super) fn kill(&mut self, mark: &Mark) {
        // Once the root is reaped, a process with its id is somebody else's.
        let (session, is_reaped) = (self.session, self.root.id().is_none());
        let root = |table: &Table| (!is_reaped || !table.has(session)).then_some(session);
        let killed = kill_all(mark, self.began, |table| Vec::from_iter(root(table)));
        let _ = self.root.start_kill();
        let started = Instant::now();
        while matches!(self.try_wait(), Ok(None)) && started.elapsed() < KILL_PATIENCE {
            thread::sleep(Duration::from_micros(200));
        }
        reap(killed.into_iter().filter(|&member| member != session));
    }
}

/// Kills the family of `roots` and `mark` until none of it is alive, and returns every id found.
///
/// Parents die first: a terminal that saw its shells go would save a session without them.
fn kill_all(mark: &Mark, since: Option<Moment>, roots: impl Fn(&Table) -> Vec<u32>) -> Vec<u32> {
    let started = Instant::now();
    let mut found = Vec::new();
    loop {
        let table = Table::read_since(since);
        // What a member started just before it died is still in its group or its session.
        let mut new = table.family(roots(&table).into_iter().chain(found.iter().copied()), mark);
        new.retain(|member| !found.contains(member));
        for &member in &new {
            let _ = kill(unix_pid(member), Signal::SIGKILL);
        }
        found.extend(new);
        if !found.iter().any(|&member| table.is_running(member))
            || started.elapsed() > KILL_PATIENCE
        {
            return found;
        }
        thread::sleep(Duration::from_micros(500));
    }
}

/// Collects those of `dead` that the engine adopted. For the others the call just fails.
fn reap(dead: impl IntoIterator<Item = u32>) {
    for member in dead {
        let _ = waitpid(unix_pid(member), Some(WaitPidFlag::WNOHANG));
    }
}

/// The last line of defence, held by the binary while it may start processes.
///
/// On Linux the engine adopts orphans, so that even one with an emptied environment is found when
/// this is dropped. Should the engine be killed instead, its [`janitor`] cleans up.
pub(crate) struct Custody {
    adopts_orphans: bool,
}

impl Custody {
    pub(crate) fn take() -> Self {
        // After `job & exec rhaiform`, or as a container's first process, an orphan may be a
        // stranger's.
        let engine = std::process::id();
        let adopts_orphans = engine != 1 && Table::read().children(engine).next().is_none();
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(adopts_orphans);
        janitor::start(|command| command.process_group(0));
        Self { adopts_orphans }
    }
}

impl Drop for Custody {
    fn drop(&mut self) {
        janitor::dismiss();
        reap(kill_all(&Mark::any_child(&RUN_ID), None, |table| {
            table.children(std::process::id()).filter(|_| self.adopts_orphans).collect()
        }));
        scratch::remove_all(&RUN_ID);
    }
}

/// Waits for the engine to end, then removes what its run left.
pub(crate) fn clean_up_after(run_id: &str) {
    let roots = janitor::outlive_engine();
    kill_all(&Mark::any_child(run_id), None, |_| roots.clone());
    scratch::remove_all(run_id);
}

/// Starts listening, and calls `on_stop` at each request to stop, with `true` for Ctrl-C.
pub(crate) fn stop_requested(on_stop: impl Fn(bool)) -> io::Result<impl Future<Output = ()>> {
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

/// Only Windows builds of Nebula treat an administrator differently.
pub(crate) fn is_elevated() -> bool {
    false
}
