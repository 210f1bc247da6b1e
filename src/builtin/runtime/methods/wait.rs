//! `pane.wait` returns the first snapshot in which a pane is in the wanted state.

use serde::Deserialize;
use serde_json::json;

use super::Reply;
use super::params::TimeoutMs;
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::error::{ApiError, Result};
use crate::builtin::runtime::state::{EndReason, Task, TaskState, Workspace};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum WantedState {
    Idle,
    Running,
    Settled,
    // The protocol allows these states, but a plain shell never reaches them.
    WaitingInput,
    Attention,
    Finished,
    Failed,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wait {
    window_id: Option<u64>,
    pane_id: u64,
    state: WantedState,
    timeout_ms: TimeoutMs,
    after_seq: Option<u64>,
}

pub(super) fn wait(app: &App, wait: Wait) -> Result<Reply> {
    let mut first_revision = None;
    let answer = app.find(move |workspace, snapshot| {
        let has_changed = *first_revision.get_or_insert(snapshot.revision) != snapshot.revision;
        match workspace.place(wait.window_id, wait.pane_id) {
            Ok(at) => {
                wait.is_satisfied(&snapshot.tasks[&at.pane_id]).then(|| Ok(snapshot.json.clone()))
            }
            // An unknown pane may be about to appear, so it is an error only after the next change.
            Err(unknown) => {
                wait.pane_ended_error(workspace).or(has_changed.then_some(unknown)).map(Err)
            }
        }
    });
    let snapshot = answer.wait(wait.timeout_ms.duration());
    snapshot
        .unwrap_or_else(|| Err(app.read(|workspace| wait.timeout_error(workspace))))
        .map(Reply::Result)
}

impl Wait {
    fn is_satisfied(self, task: &Task) -> bool {
        let is_in_state = matches!(
            (self.state, task.state),
            (WantedState::Idle | WantedState::Settled, TaskState::Idle)
                | (WantedState::Running, TaskState::Running)
        );
        is_in_state && self.after_seq.is_none_or(|seq| task.state_change_seq > seq)
    }

    fn pane_ended_error(self, workspace: &Workspace) -> Option<ApiError> {
        let lifecycle = workspace.lifecycles.iter().find(|ended| {
            ended.pane_id == self.pane_id && self.window_id.is_none_or(|id| id == ended.window_id)
        })?;
        let error = match lifecycle.event {
            EndReason::Closed => ApiError::new("pane_closed", "the pane was closed"),
            EndReason::Exited => ApiError::new("pane_exited", "the pane's shell exited"),
        };
        Some(error.with_details(json!(lifecycle)))
    }

    fn timeout_error(self, workspace: &Workspace) -> ApiError {
        let at = workspace.place(self.window_id, self.pane_id).ok();
        ApiError::new("timeout", "the pane did not reach that state in time").with_details(json!({
            "window_id": self.window_id,
            "pane_id": self.pane_id,
            "after_seq": self.after_seq,
            "observed_state_change_seq": at.map(|at| workspace.pane(at).task.state_change_seq),
        }))
    }
}
