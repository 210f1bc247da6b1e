//! `pane.run` types a command, and uses the shell's OSC 133 marks to see it start and end.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::Reply;
use super::params::{MAX_TEXT_BYTES, TimeoutMs, check_text, require, yes};
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::error::{ApiError, Result};
use crate::builtin::runtime::state::{Outcome, Pane, Phase, RuntimeSnapshot, TaskState, Workspace};

/// If no start mark has arrived after this long, and the screen then stays the same for
/// [`QUIET_PERIOD`], the command is taken not to have started.
const START_TIMEOUT: Duration = Duration::from_secs(3);
const QUIET_PERIOD: Duration = Duration::from_millis(500);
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
            return Err(ApiError::new("run_in_progress", "the pane is running a command"));
        }
        workspace.pane_mut(at).send(command.into_bytes(), true)?;
        let run_id = workspace.next_run_id();
        workspace.pane_mut(at).task.track(run_id);
        Ok(Run { window_id: at.window_id, pane_id, run_id })
    })?;
    match wait {
        true => run.wait_for_end(app, timeout_ms.duration()),
        false => Ok(Reply::with_snapshot(&[("action", &run.ids())], &snapshot)),
    }
}

#[derive(Clone, Copy)]
struct Run {
    window_id: u64,
    pane_id: u64,
    run_id: u64,
}

impl Run {
    fn wait_for_end(self, app: &App, limit: Duration) -> Result<Reply> {
        let deadline = Instant::now() + limit;
        let time_left = || deadline.saturating_duration_since(Instant::now());
        let final_reply =
            app.find(move |workspace, snapshot| self.final_reply(workspace, snapshot));
        let (mut pause, mut last_tail) = (START_TIMEOUT, None);
        loop {
            if let Some(reply) = final_reply.wait(pause.min(time_left())) {
                return reply;
            }
            // If the run has just ended, the next wait returns its result.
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
                    (pause, last_tail) = (QUIET_PERIOD, Some(tail));
                    continue;
                }
            };
            return Err(ApiError::new(code, format!("the command {message}")).with_details(details));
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

    /// Returns the reply to send, or `None` while the run is still active.
    fn final_reply(
        self,
        workspace: &Workspace,
        snapshot: &RuntimeSnapshot,
    ) -> Option<Result<Reply>> {
        if self.phase(workspace).is_some() {
            return None;
        }
        let outcome = self.pane(workspace).and_then(|pane| pane.task.last_run);
        let error = match outcome.filter(|outcome| outcome.run_id == self.run_id) {
            None => ApiError::new("run_aborted", "the pane went before the command ended"),
            Some(Outcome { unavailable_reason: Some(code), .. }) => {
                ApiError::new(code, "the command ended, but the shell did not report how")
            }
            Some(outcome) => {
                let mut run = json!(outcome);
                run["window_id"] = self.window_id.into();
                run["pane_id"] = self.pane_id.into();
                return Some(Ok(Reply::with_snapshot(&[("run", &run)], snapshot)));
            }
        };
        Some(Err(error.with_details(self.ids())))
    }

    fn ids(self) -> Value {
        json!({ "window_id": self.window_id, "pane_id": self.pane_id, "run_id": self.run_id })
    }
}
