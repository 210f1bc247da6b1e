//! The [`Trace`]: a line of JSON for all that happens in a suite, in its artifacts folder.

use std::time::Instant;

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::diagnostic::draw_failure;
use super::reporter::Reporter;
use crate::FileError;
use crate::data::{Activity, CaseEvent, Event, Exchange, Location};
use crate::support::files::MIB;
use crate::support::output::LineFile;
use crate::support::text;

pub(super) const TRACE_FILE: &str = "trace.jsonl";
/// Past this only verdicts and evidence are added, so that a runaway loop cannot fill the disk.
const MAX_TRACE_BYTES: usize = 256 * MIB;

#[derive(Default)]
pub(super) struct Trace(Option<TraceFile>);

struct TraceFile {
    file: LineFile,
    started: Instant,
    case: String,
    written: usize,
}

#[derive(Serialize)]
struct TraceLine<'a, T> {
    ms: f64,
    case: &'a str,
    #[serde(flatten)]
    body: T,
}

#[derive(Serialize)]
struct TracedRequest<'a> {
    event: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
    method: &'a str,
    params: &'a Value,
    took_ms: f64,
    reply: Option<TracedReply<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum TracedReply<'a> {
    Json(&'a RawValue),
    Malformed(&'a str),
}

impl Reporter for Trace {
    fn report(&mut self, event: &Event) -> Result<(), FileError> {
        if let Event::SuiteStarted { paths, round: 1, .. } = event {
            self.0 = None;
            let Some(folder) = &paths.artifacts else { return Ok(()) };
            let file = LineFile::create(&folder.join(TRACE_FILE))?;
            self.0 =
                Some(TraceFile { file, started: Instant::now(), case: String::new(), written: 0 });
        }
        self.0.as_mut().map_or(Ok(()), |trace| trace.add(event))
    }
}

impl TraceFile {
    fn add(&mut self, event: &Event) -> Result<(), FileError> {
        let now = Instant::now();
        match event {
            Event::SuiteStarted { name, round, .. } => {
                self.write(now, json!({ "event": "suite_started", "suite": name, "round": round }))
            }
            Event::Case(CaseEvent::Started { name, at }) => {
                self.case.clone_from(name);
                self.write(*at, json!({ "event": "case_started" }))
            }
            Event::Case(CaseEvent::Resumed(name)) => {
                self.case.clone_from(name);
                Ok(())
            }
            Event::Case(CaseEvent::Activity(activity)) => self.add_activity(activity),
            Event::Case(CaseEvent::Finished(case)) => {
                for warning in &case.warnings {
                    self.write(
                        now,
                        json!({ "event": "warning", "detail": draw_failure(warning, false) }),
                    )?;
                }
                let detail = case
                    .any_failure()
                    .map(|failure| draw_failure(failure, false))
                    .or(case.reason());
                let status = case.status().in_report();
                self.write(
                    now,
                    json!({ "event": "case_finished", "status": status, "detail": detail }),
                )?;
                self.file.flush()
            }
            Event::SuiteConcluded(_) if self.written > MAX_TRACE_BYTES => {
                self.write(now, json!({ "event": "truncated", "limit_bytes": MAX_TRACE_BYTES }))?;
                self.file.flush()
            }
            Event::SuiteConcluded(_) | Event::RunConcluded(_) => self.file.flush(),
        }
    }

    fn add_activity(&mut self, activity: &Activity) -> Result<(), FileError> {
        let now = Instant::now();
        match activity {
            Activity::Evidence { snapshot, panes } => self
                .write(now, json!({ "event": "evidence", "snapshot": snapshot, "panes": panes })),
            _ if self.written > MAX_TRACE_BYTES => Ok(()),
            Activity::Request(exchange, from) => {
                self.write(exchange.at, request(exchange, from.as_ref()))
            }
            Activity::Process(at, event) => self.write(*at, event),
            Activity::Target(kind, name) => {
                self.write(now, json!({ "event": "target", "role": kind, "name": name }))
            }
            Activity::Print(text) => self.write(now, json!({ "event": "print", "text": text })),
            Activity::Artifact { .. } | Activity::LaunchLog(_) | Activity::Progress { .. } => {
                Ok(())
            }
        }
    }

    fn write(&mut self, at: Instant, body: impl Serialize) -> Result<(), FileError> {
        let ms = text::milliseconds(at.saturating_duration_since(self.started));
        let line = serde_json::to_string(&TraceLine { ms, case: &self.case, body })
            .expect("plain data serialises");
        self.written += line.len();
        self.file.write_line(&line)
    }
}

fn request<'a>(exchange: &'a Exchange, from: Option<&'a Location>) -> TracedRequest<'a> {
    let reply = |line: &'a str| {
        serde_json::from_str(line).map_or(TracedReply::Malformed(line), TracedReply::Json)
    };
    TracedRequest {
        event: "request",
        file: from.map(|at| at.source.name.as_str()),
        line: from.map(|at| at.line),
        method: &exchange.method,
        params: &exchange.params,
        took_ms: text::milliseconds(exchange.took),
        reply: exchange.reply.as_deref().map(reply),
        error: exchange.error.as_deref(),
    }
}
