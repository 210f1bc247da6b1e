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
pub(super) enum WantedState {
    Idle,
    Running,
    Settled,
    Attention,
    Finished,
    // The protocol allows these states, but no pane of this runtime reaches them.
    WaitingInput,
    Failed,
}

impl WantedState {
    pub(super) fn is_reached(self, task: &Task, after_seq: Option<u64>) -> bool {
        let is_in_state = match self {
            Self::Idle => task.state == TaskState::Idle,
            Self::Running => task.state == TaskState::Running,
            Self::Settled => task.state != TaskState::Running,
            Self::Attention => task.state == TaskState::Attention,
            Self::Finished => task.state == TaskState::Finished,
            Self::WaitingInput | Self::Failed => false,
        };
        is_in_state && after_seq.is_none_or(|seq| task.state_change_seq > seq)
    }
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
                let task = &snapshot.tasks[&at.pane_id];
                wait.state.is_reached(task, wait.after_seq).then(|| Ok(snapshot.json.clone()))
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
