//! An [`AdapterProcess`]: one running adapter, which answers one request at a time.

use std::process::{Command, Stdio};
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::process::{ChildStdin, ChildStdout};

use super::error::{SearchError, Side};
use super::request::{AdapterRequest, BadAnswer, read_reply, to_line};
use crate::data::Breakdown;
use crate::process::{Capture, Child};
use crate::support::deadline::BACKGROUND;
use crate::support::files::MIB;
use crate::support::frames::Frames;
use crate::{Deadline, Stopped};

const STDERR_LIMIT: usize = 64 * MIB;
/// How long to wait for the exit code of an adapter that has closed its output.
const EXIT_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) struct AdapterProcess {
    child: Child,
    stdin: ChildStdin,
    stdout: Frames<ChildStdout>,
    stderr: Capture,
    /// How many bytes of `stderr` have been taken.
    taken: usize,
    last_id: u64,
}

impl AdapterProcess {
    pub(super) fn start(side: Side, name: &str, mut command: Command) -> Result<Self, SearchError> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = Child::spawn(command).map_err(SearchError::from_process(|cause| {
            SearchError::CannotStart { side, adapter: name.into(), cause }
        }))?;
        let stderr = Capture::start(child.pipes.stderr.take(), STDERR_LIMIT, STDERR_LIMIT);
        let stdin = child.pipes.stdin.take().expect("stdin was piped");
        let stdout = child.pipes.stdout.take().expect("stdout was piped");
        let stdout = Frames::new(stdout);
        Ok(Self { child, stdin, stdout, stderr, taken: 0, last_id: 0 })
    }

    pub(super) fn is_running(&mut self) -> bool {
        self.child.exit().is_none()
    }

    pub(super) fn ask<R: AdapterRequest>(
        &mut self,
        request: &R,
        limit: Duration,
        deadline: &Deadline,
    ) -> Result<Result<R::Answer, BadAnswer>, Stopped> {
        self.last_id += 1;
        let reply = self.exchange(&to_line(self.last_id, request), limit, deadline)?;
        Ok(reply.and_then(|reply| read_reply(self.last_id, request, &reply)))
    }

    /// What it has written to standard error since the last call.
    pub(super) fn take_stderr(&mut self) -> Vec<u8> {
        let bytes = self.stderr.bytes_after(self.taken);
        self.taken += bytes.len();
        bytes
    }

    /// Lets the thread that drains standard error catch up with what came before the last reply.
    pub(super) fn await_stderr() {
        let _ = Deadline::after(EXIT_TIMEOUT).block_on(BACKGROUND.spawn(tokio::task::yield_now()));
    }

    /// Stops it, and returns the rest of its standard error.
    pub(super) fn stop(mut self) -> Vec<u8> {
        self.child.stop();
        self.stderr.final_text();
        self.take_stderr()
    }

    /// Sends a line and reads one.
    fn exchange(
        &mut self,
        line: &str,
        limit: Duration,
        deadline: &Deadline,
    ) -> Result<Result<Vec<u8>, BadAnswer>, Stopped> {
        let Self { child, stdin, stdout, stderr, .. } = self;
        let send = async {
            // If the adapter has gone, its exit says more than the broken pipe does.
            let _ = stdin.write_all(line.as_bytes()).await;
            let _ = stdin.flush().await;
            // A process that the adapter started can keep its output open, so its exit is watched
            // too.
            let _ = child.wait().await;
            tokio::time::sleep(EXIT_TIMEOUT).await;
        };
        let received = deadline.block_on_for(limit, async {
            tokio::select! {
                biased;
                overflow = stderr.overflowed() => Err(overflow.to_string()),
                () = send => Ok(None),
                read = stdout.next() => {
                    read.map_err(|cause| format!("sent a reply that cannot be read: {cause}"))
                }
            }
        })?;
        Ok(match received {
            Some(Ok(Some(reply))) => Ok(reply),
            Some(Ok(None)) => Err((
                Breakdown::Crash,
                match deadline.block_on_for(EXIT_TIMEOUT, child.wait())? {
                    Some(Ok(exit)) => format!("ended with {exit} before it answered"),
                    _ => "closed its output before it answered".into(),
                },
            )),
            Some(Err(cause)) => Err((Breakdown::Overflow, cause)),
            None => Err((
                Breakdown::Hang,
                format!(
                    "sent no whole line within the limit of {} s for a request",
                    limit.as_secs_f64()
                ),
            )),
        })
    }
}
