//! [`Child`]: a started process and everything that it goes on to start.

use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fmt, io};

use super::error::ProcessError;
use super::journal;
use super::pipes::Pipes;
use super::platform::Tree;
use super::scratch::RUN_ID;
use super::table::{EnvMarker, ProcessTable};
use crate::data::ProcessEvent;
use crate::support::deadline::BACKGROUND;

/// How a process ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ProcessExit(ExitStatus);

impl ProcessExit {
    /// The exit code; as in a shell, 128 plus the number of a fatal signal.
    pub(crate) fn code(self) -> i32 {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&self.0) {
            return 128 + signal;
        }
        self.0.code().unwrap_or(-1)
    }
}

impl fmt::Display for ProcessExit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.code() {
            Some(code) => write!(f, "exit code {code}"),
            None => self.0.fmt(f),
        }
    }
}

pub(crate) struct Child {
    pub(crate) pipes: Pipes,
    tree: Tree,
    pid: u32,
    marker: EnvMarker,
    stopped: bool,
    was_killed: bool,
}

impl Child {
    /// Starts `command` detached from our terminal, so that it cannot read from it. It does not get
    /// our Ctrl-C either, so it is still running when an interrupted case cleans up.
    pub(crate) fn spawn(mut command: Command) -> Result<Self, ProcessError> {
        static STARTED: AtomicU64 = AtomicU64::new(0);
        let marker = EnvMarker::child(&RUN_ID, STARTED.fetch_add(1, Ordering::Relaxed));
        marker.apply(&mut command);
        let program = command.get_program().to_string_lossy().into_owned();
        let argv = std::iter::once(command.get_program()).chain(command.get_args());
        let argv = argv.map(|word| word.to_string_lossy().into_owned()).collect();
        let _runtime = BACKGROUND.enter();
        let (tree, pid, pipes) =
            Tree::spawn(command).map_err(|cause| ProcessError::Start { program, cause })?;
        journal::record(ProcessEvent::Started { pid, argv });
        Ok(Self { pipes, tree, pid, marker, stopped: false, was_killed: false })
    }

    pub(crate) fn pid(&self) -> u32 {
        self.pid
    }

    /// Returns how the root process exited, if it has.
    pub(crate) fn exit(&mut self) -> Option<ProcessExit> {
        self.tree.try_wait().ok().flatten().map(ProcessExit)
    }

    /// Returns how the root process exited, if it failed without being killed by us.
    pub(crate) fn failure(&mut self) -> Option<ProcessExit> {
        self.exit().filter(|exit| !self.was_killed && exit.code() != 0)
    }

    /// Waits for the root process, but not for its descendants.
    pub(crate) async fn wait(&mut self) -> io::Result<ProcessExit> {
        self.tree.wait().await.map(ProcessExit)
    }

    /// Whether `pid` is this process or one that it started.
    pub(crate) fn owns(&mut self, pid: u32) -> bool {
        let root = self.exit().is_none().then_some(self.pid);
        root == Some(pid)
            || ProcessTable::read_with_ancestors(pid)
                .process_tree(root, &self.marker)
                .contains(&pid)
    }

    /// Kills the whole tree, and returns once it is gone.
    pub(crate) fn stop(&mut self) {
        if !std::mem::replace(&mut self.stopped, true) {
            let killed = self.exit().is_none();
            self.was_killed = killed;
            self.tree.kill(&self.marker);
            let code = self.exit().map(ProcessExit::code);
            journal::record(ProcessEvent::Exited { pid: self.pid, code, killed });
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.stop();
    }
}
