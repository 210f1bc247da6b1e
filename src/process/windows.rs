//! Windows: a child's [`Tree`] is a Job Object, which the system ends even if the engine is killed.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use process_wrap::tokio::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};
use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

use super::pipes::Pipes;
use super::scratch::RUN_ID;
use super::table::EnvMarker;
use super::{scratch, watchdog};

/// The child does not share our console, so it does not get our Ctrl-C.
const CREATE_NO_WINDOW: u32 = 0x0800_0000;
/// The process gets no console at all.
const DETACHED_PROCESS: u32 = 0x0000_0008;
const KILL_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) struct Tree(Box<dyn ChildWrapper>);

impl Tree {
    pub(super) fn spawn(command: Command) -> io::Result<(Self, u32, Pipes)> {
        let mut flags = CreationFlags(Default::default());
        flags.0.0 = CREATE_NO_WINDOW;
        let mut command = CommandWrap::from(tokio::process::Command::from(command));
        let mut child = command.wrap(flags).wrap(KillOnDrop).wrap(JobObject).spawn()?;
        let pipes = Pipes {
            stdin: child.stdin().take(),
            stdout: child.stdout().take(),
            stderr: child.stderr().take(),
        };
        let pid = child.id().unwrap_or_default();
        Ok((Self(child), pid, pipes))
    }

    // Waiting on the job would wait for all its processes, so these wait on the inner child alone.
    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    pub(super) async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.0.inner_mut().wait().await
    }

    pub(super) fn kill(&mut self, _marker: &EnvMarker) {
        let _ = self.0.start_kill();
        // Termination is asynchronous, and a folder cannot be removed while a process is in it.
        let started = Instant::now();
        while matches!(self.0.try_wait(), Ok(None)) && started.elapsed() < KILL_TIMEOUT {
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

/// When dropped, removes any temporary folder that the run has left behind.
///
/// The system itself kills the jobs' processes. If the engine is killed, the [`watchdog`] removes
/// the folders.
pub(crate) struct CleanupGuard;

impl CleanupGuard {
    pub(crate) fn start() -> Self {
        // A process's working directory cannot be removed, so keep the watchdog out of the user's.
        watchdog::start(|command| {
            command.creation_flags(DETACHED_PROCESS).current_dir(std::env::temp_dir())
        });
        Self
    }
}

impl Drop for CleanupGuard {
    fn drop(&mut self) {
        scratch::remove_all(&RUN_ID);
        watchdog::stop();
    }
}

/// The watchdog's main function. Waits for the engine to exit, then cleans up after its run.
pub(crate) fn run_watchdog(run_id: &str) {
    watchdog::wait_for_engine_exit();
    scratch::remove_all(run_id);
}

/// Installs the signal handlers. The future calls `on_stop` for each signal, with `true` for
/// Ctrl-C.
pub(crate) fn listen_for_stop_signals(
    on_stop: impl Fn(bool),
) -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate, mut close) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    Ok(async move {
        loop {
            on_stop(tokio::select! {
                _ = interrupt.recv() => true,
                _ = terminate.recv() => false,
                _ = close.recv() => false,
            });
        }
    })
}
