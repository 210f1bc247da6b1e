//! Runs programs and captures their output. [`run`] waits for the program, and [`Running`] does
//! not.

use std::process::{Command, Stdio};

use tokio::io::AsyncWriteExt;

use super::capture::Capture;
use super::child::Child;
use super::error::ProcessError;
use crate::Deadline;
use crate::support::deadline::BACKGROUND;
use crate::support::files::MIB;

const MAX_STREAM_BYTES: usize = 16 * MIB;

/// The exit code and output of a finished program.
#[derive(Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Output {
    /// The exit code, or 128 plus the number of a fatal signal.
    pub code: i32,
    /// Standard output, with U+FFFD for bytes that are not UTF-8.
    pub stdout: String,
    /// Standard error, decoded in the same way.
    pub stderr: String,
}

/// Runs `command` with `stdin` as its input, then stops whatever it left running.
pub fn run(command: Command, stdin: &str, deadline: &Deadline) -> Result<Output, ProcessError> {
    Running::start(command, stdin)?.finish(deadline)
}

/// A child with both its output streams captured.
pub(crate) struct Running {
    pub(crate) child: Child,
    pub(crate) stdout: Capture,
    pub(crate) stderr: Capture,
    pub(crate) program: String,
}

impl Running {
    pub(crate) fn start(mut command: Command, stdin: &str) -> Result<Self, ProcessError> {
        let program = command.get_program().to_string_lossy().into_owned();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = Child::spawn(command)?;
        if let Some(mut pipe) = child.pipes.stdin.take() {
            let input = stdin.to_owned();
            // A program is free not to read its input, so a failed write is no error.
            BACKGROUND.spawn(async move { pipe.write_all(input.as_bytes()).await });
        }
        let stdout = Capture::start(child.pipes.stdout.take(), MAX_STREAM_BYTES, MAX_STREAM_BYTES);
        let stderr = Capture::start(child.pipes.stderr.take(), MAX_STREAM_BYTES, MAX_STREAM_BYTES);
        Ok(Self { child, stdout, stderr, program })
    }

    /// Fails if either stream has gone over its limit.
    pub(crate) fn check_limits(&self) -> Result<(), ProcessError> {
        match self.stdout.overflow().or(self.stderr.overflow()) {
            Some(overflow) => Err(self.failed(overflow)),
            None => Ok(()),
        }
    }

    pub(crate) fn finish(&mut self, deadline: &Deadline) -> Result<Output, ProcessError> {
        let ended = deadline.block_on(async {
            tokio::select! {
                exit = self.child.wait() => exit.map_err(|cause| format!("cannot be waited for: {cause}")),
                overflow = self.stdout.overflowed() => Err(overflow.to_string()),
                overflow = self.stderr.overflowed() => Err(overflow.to_string()),
            }
        })?;
        self.child.stop();
        let code = ended.map_err(|cause| self.failed(cause))?.code();
        let output =
            Output { code, stdout: self.stdout.final_text(), stderr: self.stderr.final_text() };
        self.check_limits().map(|()| output)
    }

    fn failed(&self, cause: impl ToString) -> ProcessError {
        ProcessError::Failed { program: self.program.clone(), cause: cause.to_string() }
    }
}
