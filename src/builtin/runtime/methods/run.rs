//! `pane.run`: types a command, and follows it by the shell's OSC 133 marks as a [`Run`].

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::Reply;
use super::params::{MAX_TEXT_BYTES, TimeoutMs, check_text, require, yes};
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::fault::{Fault, Result};
use crate::builtin::runtime::model::{Outcome, Pane, Phase, Snapshot, TaskState, Workspace};

/// After this long without a start mark, a screen that stands still means the command never ran.
const START_PATIENCE: Duration = Duration::from_secs(3);
const STILLNESS: Duration = Duration::from_millis(500);
const TAIL_ROWS: usize = 40;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Params {
    window_id: Option<u64>,
    pane_id: u64,
    command: String,
    #[serde(default = "yes")]
    wait: bool,
    #[serde(default)]
    timeout_ms: TimeoutMs,
}

pub(super) fn run(app: &App, params: Params) -> Result<Reply> {
    let Params { window_id, pane_id, command, wait, timeout_ms } = params;
    require(!command.trim().is_empty(), "`command` is blank")?;
    check_text("command", &command, MAX_TEXT_BYTES, "")?;
    let (run, snapshot) = app.update(|workspace| {
        let at = workspace.place(window_id, pane_id)?;
        if workspace.pane(at).task.state == TaskState::Running {
            return Err(Fault::new("run_in_progress", "the pane is running a command"));
        }
        workspace.pane_mut(at).send(command.into_bytes(), true)?;
        let run_id = workspace.next_run_id();
        workspace.pane_mut(at).task.track(run_id);
        Ok(Run { window_id: at.window_id, pane_id, run_id })
    })?;
    match wait {
        true => run.follow(app, timeout_ms.duration()),
        false => Ok(Reply::with_snapshot("action", &run.ids(), &snapshot)),
    }
}

#[derive(Clone, Copy)]
struct Run {
    window_id: u64,
    pane_id: u64,
    run_id: u64,
}

impl Run {
    fn follow(self, app: &App, limit: Duration) -> Result<Reply> {
        let deadline = Instant::now() + limit;
        let time_left = || deadline.saturating_duration_since(Instant::now());
        let ending = app.find(move |workspace, snapshot| self.ending(workspace, snapshot));
        let (mut pause, mut last_tail) = (START_PATIENCE, None);
        loop {
            if let Some(reply) = ending.wait(pause.min(time_left())) {
                return reply;
            }
            // A run that is no longer active has an ending on its way.
            let Some((phase, tail)) = app.read(|workspace| self.progress(workspace)) else {
                continue;
            };
            let mut details = self.ids();
            details["phase"] = json!(phase);
            let (code, message) = match phase {
                Phase::Started if time_left().is_zero() => ("timeout", "is still running"),
                Phase::Started => {
                    pause = time_left();
                    continue;
                }
                Phase::Submitted if time_left().is_zero() => {
                    ("run_start_timeout", "did not start in time")
                }
                Phase::Submitted if last_tail.as_ref() == Some(&tail) => {
                    details["tail"] = tail.into();
                    ("run_not_started", "was not seen to start")
                }
                Phase::Submitted => {
                    (pause, last_tail) = (STILLNESS, Some(tail));
                    continue;
                }
            };
            return Err(Fault::new(code, format!("the command {message}")).with_details(details));
        }
    }

    fn pane(self, workspace: &Workspace) -> Option<&Pane> {
        workspace.place(None, self.pane_id).ok().map(|at| workspace.pane(at))
    }

    fn phase(self, workspace: &Workspace) -> Option<Phase> {
        let active = self.pane(workspace)?.task.active_run?;
        (active.run_id == self.run_id).then_some(active.phase)
    }

    fn progress(self, workspace: &Workspace) -> Option<(Phase, String)> {
        let tail = self.pane(workspace)?.terminal.emulator.lock().tail(TAIL_ROWS);
        Some((self.phase(workspace)?, tail.text))
    }

    /// The answer, once the run is no longer active.
    fn ending(self, workspace: &Workspace, snapshot: &Snapshot) -> Option<Result<Reply>> {
        if self.phase(workspace).is_some() {
            return None;
        }
        let outcome = self.pane(workspace).and_then(|pane| pane.task.last_run);
        let fault = match outcome.filter(|outcome| outcome.run_id == self.run_id) {
            None => Fault::new("run_aborted", "the pane went before the command ended"),
            Some(Outcome { unavailable_reason: Some(code), .. }) => {
                Fault::new(code, "the command ended, but the shell did not report how")
            }
            Some(outcome) => {
                let mut run = json!(outcome);
                run["window_id"] = self.window_id.into();
                run["pane_id"] = self.pane_id.into();
                return Some(Ok(Reply::with_snapshot("run", &run, snapshot)));
            }
        };
        Some(Err(fault.with_details(self.ids())))
    }

    fn ids(self) -> Value {
        json!({ "window_id": self.window_id, "pane_id": self.pane_id, "run_id": self.run_id })
    }
}
