//! The [`Trace`]: a line of JSON for all that happens in a run, in its artifacts folder.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::FileError;
use crate::script::{Activity, Exchange, Verdict};
use crate::suite::Event;
use crate::support::files::{self, MIB};
use crate::support::{secrets, text};

const TRACE_FILE: &str = "trace.jsonl";
/// Past this only verdicts and evidence are added, so that a runaway loop cannot fill the disk.
const MAX_TRACE_BYTES: usize = 256 * MIB;

pub(crate) struct Trace {
    folder: PathBuf,
    file: BufWriter<File>,
    started: Instant,
    case: String,
    written: usize,
    error: Option<FileError>,
}

#[derive(Serialize)]
struct Line<'a, T> {
    ms: f64,
    case: &'a str,
    #[serde(flatten)]
    body: T,
}

#[derive(Serialize)]
struct Request<'a> {
    event: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
    method: &'a str,
    params: &'a Value,
    took_ms: f64,
    reply: Option<Reply<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reply<'a> {
    Json(&'a RawValue),
    Malformed(&'a str),
}

impl Trace {
    /// Starts a trace in `folder`, and clears the launch logs of an earlier run from it.
    pub(crate) fn create(folder: &Path) -> Result<Self, FileError> {
        let file = BufWriter::with_capacity(64 * 1024, files::create(&folder.join(TRACE_FILE))?);
        for log in files::list(folder, "log")? {
            if files::stem(&log)
                .strip_prefix("launch-")
                .is_some_and(|number| number.parse::<u32>().is_ok())
            {
                fs::remove_file(&log).map_err(FileError::on("remove", &log))?;
            }
        }
        Ok(Self {
            folder: folder.to_owned(),
            file,
            started: Instant::now(),
            case: String::new(),
            written: 0,
            error: None,
        })
    }

    pub(crate) fn observe(&mut self, event: &Event) {
        let now = Instant::now();
        match event {
            Event::SuiteStarted { selection, round } => {
                self.write(now, json!({ "event": "suite_started", "suite": selection.suite.name, "round": round }));
            }
            Event::CaseStarted(script) => {
                self.case.clone_from(&script.name);
                self.write(now, json!({ "event": "case_started" }));
            }
            Event::CaseFinished(case) => {
                let (status, detail) = match &case.outcome.verdict {
                    Verdict::Passed => ("passed", None),
                    Verdict::Skipped(reason) => ("skipped", Some(reason.clone())),
                    Verdict::Failed(failure) => ("failed", Some(failure.render(false))),
                };
                self.write(
                    now,
                    json!({ "event": "case_finished", "status": status, "detail": detail }),
                );
                let flushed = self.file.flush();
                self.note(flushed);
            }
            Event::Activity(Activity::Evidence { snapshot, screens }) => {
                self.write(
                    now,
                    json!({ "event": "evidence", "snapshot": snapshot, "panes": screens }),
                );
            }
            Event::Activity(Activity::Artifact { name, text }) => self.save(name, text),
            Event::Activity(_) if self.written > MAX_TRACE_BYTES => {}
            Event::Activity(Activity::Exchange(exchange)) => {
                self.write(exchange.at, request(exchange))
            }
            Event::Activity(Activity::Process { at, event }) => self.write(*at, event),
            Event::Activity(Activity::Target { role, name }) => {
                self.write(now, json!({ "event": "target", "role": role, "name": name }))
            }
            Event::Activity(Activity::Print(text)) => {
                self.write(now, json!({ "event": "print", "text": text }))
            }
            Event::Activity(Activity::Progress { .. }) => {}
        }
    }

    /// Completes the file, and returns the first error met in writing it.
    pub(crate) fn finish(&mut self) -> Result<(), FileError> {
        if self.written > MAX_TRACE_BYTES {
            self.write(
                Instant::now(),
                json!({ "event": "truncated", "limit_bytes": MAX_TRACE_BYTES }),
            );
        }
        let flushed = self.file.flush();
        self.note(flushed);
        self.error.take().map_or(Ok(()), Err)
    }

    fn write(&mut self, at: Instant, body: impl Serialize) {
        let ms = text::milliseconds(at.saturating_duration_since(self.started));
        let line = serde_json::to_string(&Line { ms, case: &self.case, body }).map(secrets::redact);
        let written = line.map_err(io::Error::from).and_then(|line| {
            self.written += line.len();
            writeln!(self.file, "{line}")
        });
        self.note(written);
    }

    fn save(&mut self, name: &str, text: &str) {
        let name = format!("{}.{name}", self.case)
            .replace(|c: char| !c.is_alphanumeric() && !"._- ".contains(c), "_");
        if let Err(error) = files::write(&self.folder.join(name), text) {
            self.error.get_or_insert(error);
        }
    }

    fn note(&mut self, result: io::Result<()>) {
        if let Err(cause) = result {
            self.error.get_or_insert_with(|| {
                FileError::on("write", &self.folder.join(TRACE_FILE))(cause)
            });
        }
    }
}

fn request<'a>(exchange: &'a Exchange) -> Request<'a> {
    Request {
        event: "request",
        file: exchange.location.as_ref().map(|at| at.source.name.as_str()),
        line: exchange.location.as_ref().map(|at| at.line),
        method: exchange.method,
        params: exchange.params,
        took_ms: text::milliseconds(exchange.took),
        reply: exchange
            .reply
            .map(|line| serde_json::from_str(line).map_or(Reply::Malformed(line), Reply::Json)),
        error: exchange.error.as_deref(),
    }
}
