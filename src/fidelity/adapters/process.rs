//! An [`AdapterProcess`]: one running adapter, which answers one request at a time.

use std::process::Stdio;
use std::time::Duration;

use tokio::io::{AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};

use super::adapter::Adapter;
use super::protocol::{Answer, HighlightRequest};
use crate::fidelity::error::FidelityError;
use crate::fidelity::pins::Packages;
use crate::process::{Capture, Child};
use crate::support::files::MIB;
use crate::support::frames::read_frame;
use crate::{Deadline, Stopped};

const STDERR_KEPT: usize = 2048;
const STDERR_LIMIT: usize = 64 * MIB;
/// How long an adapter that has closed its output gets to exit, so that its code can be told.
const EXIT_PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct AdapterProcess {
    child: Child,
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
    stderr: Capture,
    last_id: u64,
}

impl AdapterProcess {
    pub(super) fn start(adapter: &Adapter, packages: &Packages) -> Result<Self, FidelityError> {
        let mut command = adapter.command(packages)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = Child::spawn(command)
            .map_err(FidelityError::from_process(|cause| adapter.cannot_start(cause)))?;
        let stderr = Capture::start(child.pipes.stderr.take(), STDERR_KEPT, STDERR_LIMIT);
        let stdin = child.pipes.stdin.take().expect("stdin was piped");
        let stdout = child.pipes.stdout.take().expect("stdout was piped");
        let stdout = BufReader::with_capacity(64 * 1024, stdout);
        Ok(Self { child, stdin, stdout, stderr, last_id: 0 })
    }

    pub(super) fn is_running(&mut self) -> bool {
        self.child.exit().is_none()
    }

    /// The inner error completes a sentence about the adapter.
    pub(super) fn ask(
        &mut self,
        request: HighlightRequest<'_>,
        limit: Duration,
        deadline: &Deadline,
    ) -> Result<Result<Answer, String>, Stopped> {
        self.last_id += 1;
        let reply = self.exchange(&request.to_line(self.last_id), limit, deadline)?;
        Ok(reply.and_then(|reply| request.accept(self.last_id, &reply)))
    }

    /// Stops it, and returns its last words.
    pub(super) fn stop(mut self) -> String {
        self.child.stop();
        self.stderr.final_text()
    }

    /// Sends a line and reads one. The inner error completes a sentence about the adapter.
    fn exchange(
        &mut self,
        line: &str,
        limit: Duration,
        deadline: &Deadline,
    ) -> Result<Result<Vec<u8>, String>, Stopped> {
        let Self { child, stdin, stdout, stderr, .. } = self;
        let send = async {
            // If the adapter has gone, its exit says more than the broken pipe does.
            let _ = stdin.write_all(line.as_bytes()).await;
            let _ = stdin.flush().await;
            // Its output can outlive it, in a process that it started.
            let _ = child.wait().await;
            tokio::time::sleep(EXIT_PATIENCE).await;
        };
        let received = deadline.block_on_for(limit, async {
            let mut frame = Vec::new();
            tokio::select! {
                biased;
                overflow = stderr.overflowed() => Err(overflow.to_string()),
                () = send => Ok(None),
                read = read_frame(stdout, &mut frame) => {
                    read.map_err(|cause| format!("sent a reply that cannot be read: {cause}"))
                }
            }
        })?;
        Ok(match received {
            Some(Ok(Some(reply))) => Ok(reply),
            Some(Ok(None)) => Err(match deadline.block_on_for(EXIT_PATIENCE, child.wait())? {
                Some(Ok(exit)) => format!("ended with {exit} before it answered"),
                _ => "closed its output before it answered".into(),
            }),
            Some(Err(cause)) => Err(cause),
            None => Err(format!(
                "sent no whole line within the limit of {} s for a request",
                limit.as_secs_f64()
            )),
        })
    }
}
