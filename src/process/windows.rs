//! Windows: a child's [`Tree`] is a Job Object, which the system ends even if the engine is killed.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

pub(crate) use is_elevated::is_elevated;
use process_wrap::tokio::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};
use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

use super::janitor;
use super::pipes::Pipes;
use super::scratch::{self, RUN_ID};
use super::table::Mark;

/// The child gets no console of ours, and so none of its Ctrl-C.
const CREATE_NO_WINDOW: u32 = 0x0800_0000;
/// No console at all.
const DETACHED_PROCESS: u32 = 0x0000_0008;
const KILL_PATIENCE: Duration = Duration::from_secs(3);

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

    // The job's own waits are for all its processes; the inner child's are for the first.
    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    pub(super) async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.0.inner_mut().wait().await
    }

    pub(super) fn kill(&mut self, _mark: &Mark) {
        let _ = self.0.start_kill();
        // Termination is asynchronous, and a folder cannot be removed while a process is in it.
        let started = Instant::now();
        while matches!(self.0.try_wait(), Ok(None)) && started.elapsed() < KILL_PATIENCE {
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

/// The last line of defence, held by the binary while it may start processes.
///
/// The system ends the jobs, which leaves the temporary folders: for this to remove when it is
/// dropped, or for the [`janitor`] if the engine is killed.
pub(crate) struct Custody;

impl Custody {
    pub(crate) fn take() -> Self {
        // The folder that a process is in cannot be removed, so it stays out of the user's.
        janitor::start(|command| {
            command.creation_flags(DETACHED_PROCESS).current_dir(std::env::temp_dir())
        });
        Self
    }
}

impl Drop for Custody {
    fn drop(&mut self) {
        scratch::remove_all(&RUN_ID);
        janitor::dismiss();
    }
}

/// Waits for the engine to end, then removes what its run left.
pub(crate) fn clean_up_after(run_id: &str) {
    janitor::outlive_engine();
    scratch::remove_all(run_id);
}

/// Starts listening, and calls `on_stop` at each request to stop, with `true` for Ctrl-C.
pub(crate) fn stop_requested(on_stop: impl Fn(bool)) -> io::Result<impl Future<Output = ()>> {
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
