//! A [`Connection`] has one adapter process to itself, and replaces it after any breakdown.

use std::time::Duration;

use serde::Serialize;

use super::pool::{AdapterKey, AdapterPool};
use super::process::AdapterProcess;
use super::protocol::{HighlightRequest, Highlights};
use crate::Deadline;
use crate::fidelity::error::{FidelityError, NoAnswer};
use crate::fidelity::pins::ProjectInputs;
use crate::support::text;

/// A request has no more themes than keep their number times the source's length within this.
/// A reply can be some hundred times as long, and is limited.
const MAX_THEMED_BYTES: usize = 64 * 1024;
const MAX_CONDUCT_CHARS: usize = 2000;
/// How many lines are shown from each end of standard error. A crash explains itself at either.
const STDERR_LINES: usize = 10;

/// The inner error concerns one request alone; after the outer one there is no going on.
pub(crate) type Answered<T = Highlights> = Result<Result<T, NoAnswer>, FidelityError>;

/// Its process comes from the pool with the first request, and goes back when this is dropped.
pub(crate) struct Connection<'a> {
    pub(super) pool: &'a AdapterPool,
    pub(super) inputs: &'a ProjectInputs,
    pub(super) deadline: &'a Deadline,
    pub(super) key: AdapterKey,
    /// With the grammar that it was last asked about.
    pub(super) process: Option<(AdapterProcess, String)>,
    /// How long the adapter may take over one request, its start included.
    pub(crate) limit: Duration,
}

impl Connection<'_> {
    pub(crate) fn ask(&mut self, request: HighlightRequest<'_>) -> Answered {
        let at_once = (MAX_THEMED_BYTES / request.source.len().max(1)).max(1);
        let mut whole = Highlights::default();
        for themes in request.themes.chunks(at_once) {
            match self.ask_with(HighlightRequest { themes, ..request }, &())? {
                Ok(part) => {
                    whole.version = part.version;
                    whole.themes.extend(part.themes);
                }
                Err(no_answer) => return Ok(Err(no_answer)),
            }
        }
        Ok(Ok(whole))
    }

    /// Sends one request, with the fields of `extra` added.
    pub(crate) fn ask_with(
        &mut self,
        request: HighlightRequest<'_>,
        extra: &impl Serialize,
    ) -> Answered {
        let AdapterKey { side, adapter, .. } = &self.key;
        let own = self.process.take().map(|(process, _)| process);
        let mut process = match own.or_else(|| self.pool.take(&self.key, request.grammar)) {
            Some(process) => process,
            None => AdapterProcess::start(
                *side,
                adapter,
                adapter.command(*side, self.inputs, self.deadline)?,
            )?,
        };
        let earlier = process.take_stderr();
        self.pool.log(*side, &earlier);
        let (breakdown, conduct) = match process.ask(request, extra, self.limit, self.deadline) {
            Ok(Ok(highlights)) => {
                self.process = Some((process, request.grammar.into()));
                return Ok(Ok(highlights));
            }
            Ok(Err(complaint)) => complaint,
            Err(stopped) => {
                self.pool.log(*side, &process.stop());
                return Err(stopped.into());
            }
        };
        let stderr = process.stop();
        self.pool.log(*side, &stderr);
        Ok(Err(NoAnswer {
            side: *side,
            adapter: adapter.to_string(),
            sample: request.sample.into(),
            grammar: request.grammar.into(),
            themes: request.themes.into(),
            breakdown,
            conduct: text::clip(&conduct, MAX_CONDUCT_CHARS),
            stderr: both_ends(&String::from_utf8_lossy(if stderr.is_empty() {
                &earlier
            } else {
                &stderr
            })),
        }))
    }
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        if let Some((process, grammar)) = self.process.take() {
            self.pool.put_back(self.key.clone(), &grammar, process);
        }
    }
}

fn both_ends(stderr: &str) -> String {
    let stderr = stderr.trim();
    match stderr.lines().count().checked_sub(2 * STDERR_LINES) {
        Some(left_out @ 1..) => {
            let first =
                Vec::from_iter(stderr.lines().take(STDERR_LINES).map(text::excerpt)).join("\n");
            format!(
                "{first}\n[{} left out]\n{}",
                text::count(left_out, "line"),
                text::tail(stderr, STDERR_LINES)
            )
        }
        _ => text::tail(stderr, 2 * STDERR_LINES),
    }
}
