//! [`Child`]: a started process and everything that it goes on to start.

use std::process::{Command, ExitStatus};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fmt, io};

use tempfile::TempDir;
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};

use super::ProcessError;
use super::journal::{self, ProcessEvent};
use super::platform::Tree;
use super::table::{Mark, Table};
use crate::support::deadline::BACKGROUND;

/// Tells this engine's processes and folders from those of any other.
pub(super) static RUN_ID: LazyLock<String> = LazyLock::new(|| {
    format!("{:016x}", getrandom::u64().expect("the system provides random numbers"))
});

/// The first argument with which the engine starts itself to clean up after a kill.
pub(crate) const JANITOR: &str = "--janitor";

/// A temporary folder that goes when dropped, or when the engine is killed.
pub(crate) fn scratch_dir() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix(&scratch_prefix(&RUN_ID)).tempdir()
}

pub(super) fn scratch_prefix(run_id: &str) -> String {
    format!("rhaiform-{run_id}-")
}

/// How a process ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Exit(ExitStatus);

impl Exit {
    /// The exit code; as in a shell, 128 plus the number of a fatal signal.
    pub(crate) fn code(self) -> i32 {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&self.0) {
            return 128 + signal;
        }
        self.0.code().unwrap_or(-1)
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.code() {
            Some(code) => write!(f, "exit code {code}"),
            None => self.0.fmt(f),
        }
    }
}

/// The ends of the streams that the command asked to have piped.
pub(crate) struct Pipes {
    pub(crate) stdin: Option<ChildStdin>,
    pub(crate) stdout: Option<ChildStdout>,
    pub(crate) stderr: Option<ChildStderr>,
}

pub(crate) struct Child {
    pub(crate) pipes: Pipes,
    tree: Tree,
    pid: u32,
    mark: Mark,
    stopped: bool,
}

impl Child {
    /// Starts `command` out of reach of the terminal's Ctrl-C, so that clean-up can still use it.
    pub(crate) fn spawn(mut command: Command) -> Result<Self, ProcessError> {
        static STARTED: AtomicU64 = AtomicU64::new(0);
        let mark = Mark::child(&RUN_ID, STARTED.fetch_add(1, Ordering::Relaxed));
        mark.apply(&mut command);
        let program = command.get_program().to_string_lossy().into_owned();
        let argv = std::iter::once(command.get_program()).chain(command.get_args());
        let argv = argv.map(|word| word.to_string_lossy().into_owned()).collect();
        let _runtime = BACKGROUND.enter();
        let (tree, pid, pipes) =
            Tree::spawn(command).map_err(|cause| ProcessError::Start { program, cause })?;
        journal::note(ProcessEvent::Started { pid, argv });
        Ok(Self { pipes, tree, pid, mark, stopped: false })
    }

    pub(crate) fn pid(&self) -> u32 {
        self.pid
    }

    /// How the first process ended, if it has.
    pub(crate) fn exit(&mut self) -> Option<Exit> {
        self.tree.try_wait().ok().flatten().map(Exit)
    }

    /// Waits for the first process alone.
    pub(crate) async fn wait(&mut self) -> io::Result<Exit> {
        self.tree.wait().await.map(Exit)
    }

    /// Whether `pid` is this process or one that it started.
    pub(crate) fn owns(&mut self, pid: u32) -> bool {
        let root = self.exit().is_none().then_some(self.pid);
        root == Some(pid) || Table::read().family(root, &self.mark).contains(&pid)
    }

    /// Kills the whole tree, and returns once it is gone.
    pub(crate) fn stop(&mut self) {
        if !std::mem::replace(&mut self.stopped, true) {
            let killed = self.exit().is_none();
            self.tree.kill(&self.mark);
            let code = self.exit().map(Exit::code);
            journal::note(ProcessEvent::Exited { pid: self.pid, code, killed });
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.stop();
    }
}
