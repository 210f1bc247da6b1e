//! A [`Client`] talks to one adapter process, and replaces it after any failure.

use std::collections::BTreeMap;
use std::process::Stdio;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};

use super::error::Failure;
use super::token::{check_spans, shortened};
use super::{Adapter, FidelityError, Highlighted, Rig};
use crate::Stopped;
use crate::process::{Capture, Child};
use crate::support::files::MIB;
use crate::support::frames::read_frame;

const STDERR_KEPT: usize = 2048;
const STDERR_LIMIT: usize = 64 * MIB;
const MAX_CAUSE_BYTES: usize = 2048;
/// How long an adapter that has closed its output gets to exit, so that its code can be told.
const EXIT_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Serialize)]
pub(super) struct Request<'a> {
    /// Names the source in messages.
    #[serde(skip)]
    pub(super) sample: &'a str,
    pub(super) grammar: &'a str,
    pub(super) themes: &'a [String],
    pub(super) source: &'a str,
}

/// A reply with exactly the themes asked for, and tokens that are true to the source.
#[derive(Debug)]
pub(super) struct Answer {
    pub(super) version: String,
    pub(super) themes: BTreeMap<String, Highlighted>,
}

#[derive(Deserialize)]
struct Reply {
    id: u64,
    error: Option<String>,
    version: Option<String>,
    themes: Option<BTreeMap<String, Highlighted>>,
}

pub(super) struct Client<'a> {
    role: &'static str,
    adapter: &'a Adapter,
    rig: &'a Rig<'a>,
    /// Started by the first request, so a client that is never asked costs nothing.
    process: Option<Process>,
    last_id: u64,
}

impl Adapter {
    /// Highlights one source, in a process started for it.
    pub(crate) fn highlight(
        &self,
        grammar: &str,
        theme: &str,
        source: &str,
        rig: &Rig<'_>,
    ) -> Result<Highlighted, FidelityError> {
        rig.packages.grammars().select(&[grammar.into()])?;
        let themes = &rig.packages.themes().select(&[theme.into()])?;
        let request = Request {
            sample: "the source",
            grammar,
            themes,
            source: &source.replace("\r\n", "\n"),
        };
        let mut answer = Client::subject(self, rig).ask(request)??;
        Ok(answer.themes.pop_first().expect("an answer has the themes asked for").1)
    }
}

impl<'a> Client<'a> {
    pub(super) fn oracle(rig: &'a Rig<'a>) -> Self {
        Self { role: "oracle", adapter: &rig.oracle, rig, process: None, last_id: 0 }
    }

    pub(super) fn subject(adapter: &'a Adapter, rig: &'a Rig<'a>) -> Self {
        Self { role: "subject", adapter, ..Self::oracle(rig) }
    }

    /// The inner error concerns this request alone; after the outer one there is no going on.
    pub(super) fn ask(
        &mut self,
        request: Request<'_>,
    ) -> Result<Result<Answer, Failure>, FidelityError> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::start(self.adapter, self.rig)?,
        };
        self.last_id += 1;
        let reply = process.exchange(&request.to_line(self.last_id), self.rig)?;
        match reply.and_then(|reply| request.accept(self.last_id, &reply)) {
            Ok(answer) => {
                self.process = Some(process);
                Ok(Ok(answer))
            }
            Err(cause) => {
                process.child.stop();
                Ok(Err(Failure {
                    who: format!("the {} `{}`", self.role, self.adapter),
                    sample: request.sample.into(),
                    grammar: request.grammar.into(),
                    themes: request.themes.into(),
                    cause: cause[..cause.floor_char_boundary(MAX_CAUSE_BYTES)].into(),
                    stderr: process.stderr.final_text(),
                }))
            }
        }
    }
}

impl Request<'_> {
    fn to_line(self, id: u64) -> String {
        #[derive(Serialize)]
        struct Numbered<'a> {
            id: u64,
            #[serde(flatten)]
            request: Request<'a>,
        }
        serde_json::to_string(&Numbered { id, request: self }).expect("a request is plain data")
            + "\n"
    }

    /// Checks a reply. The error completes a sentence about the adapter.
    fn accept(self, id: u64, line: &[u8]) -> Result<Answer, String> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let reply: Reply = serde_json::from_slice(line).map_err(|cause| {
            let line = String::from_utf8_lossy(line);
            format!("sent the malformed reply {:?}: {cause}", shortened(&line))
        })?;
        if reply.id != id {
            return Err(format!("answered request {id} with the id {}", reply.id));
        }
        if let Some(error) = reply.error.filter(|error| !error.is_empty()) {
            return Err(format!("answered with an error: {error}"));
        }
        let mut given = reply.themes.unwrap_or_default();
        let checked = |name: &String| {
            let theme = given.remove(name).ok_or_else(|| format!("left out the theme {name}"))?;
            if theme.ignores(self.source) {
                return Err(format!("returned no tokens for {name}"));
            }
            check_spans(&theme.tokens, self.source)
                .map_err(|bad| format!("gave a wrong span for {name} on {bad}"))?;
            Ok((name.clone(), theme))
        };
        let themes = self.themes.iter().map(checked).collect::<Result<_, _>>()?;
        Ok(Answer { version: reply.version.unwrap_or_default(), themes })
    }
}

struct Process {
    child: Child,
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
    stderr: Capture,
}

impl Process {
    fn start(adapter: &Adapter, rig: &Rig<'_>) -> Result<Self, FidelityError> {
        let mut command = adapter.command(rig.packages)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = Child::spawn(command)
            .map_err(FidelityError::from_process(|cause| adapter.cannot_start(cause)))?;
        let stderr = Capture::start(child.pipes.stderr.take(), STDERR_KEPT, STDERR_LIMIT);
        let stdin = child.pipes.stdin.take().expect("stdin was piped");
        let stdout = child.pipes.stdout.take().expect("stdout was piped");
        Ok(Self { child, stdin, stdout: BufReader::with_capacity(64 * 1024, stdout), stderr })
    }

    /// Sends a line and reads one. The inner error completes a sentence about the adapter.
    fn exchange(&mut self, line: &str, rig: &Rig<'_>) -> Result<Result<Vec<u8>, String>, Stopped> {
        let Self { child, stdin, stdout, stderr } = self;
        let send = async {
            // If the adapter has gone, its exit says more than the broken pipe does.
            let _ = stdin.write_all(line.as_bytes()).await;
            let _ = stdin.flush().await;
            // Its output can outlive it, in a process that it started.
            let _ = child.wait().await;
            tokio::time::sleep(EXIT_PATIENCE).await;
        };
        let received = rig.deadline.block_on_for(rig.request_limit, async {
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
            Some(Ok(None)) => {
                Err(match rig.deadline.block_on_for(EXIT_PATIENCE, child.wait())? {
                    Some(Ok(exit)) => format!("ended with {exit} before it answered"),
                    _ => "closed its output before it answered".into(),
                })
            }
            Some(Err(cause)) => Err(cause),
            None => Err(format!(
                "sent no whole line within the limit of {} s for a request",
                rig.request_limit.as_secs_f64()
            )),
        })
    }
}
