//! `pane.wait`: a [`Wait`] is answered by the first snapshot in which its pane is in a state.

use serde::Deserialize;
use serde_json::json;

use super::Reply;
use super::params::TimeoutMs;
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::fault::{Fault, Result};
use crate::builtin::runtime::model::{Ending, Task, TaskState, Workspace};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Wanted {
    Idle,
    Running,
    Settled,
    // Valid, but a plain shell never gets there.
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
    state: Wanted,
    timeout_ms: TimeoutMs,
    after_seq: Option<u64>,
}

pub(super) fn wait(app: &App, wait: Wait) -> Result<Reply> {
    let mut first_revision = None;
    let answer = app.find(move |workspace, snapshot| {
        let has_changed = *first_revision.get_or_insert(snapshot.revision) != snapshot.revision;
        match workspace.place(wait.window_id, wait.pane_id) {
            Ok(at) => wait.is_over(&snapshot.tasks[&at.pane_id]).then(|| Ok(snapshot.json.clone())),
            // A pane that has never been seen gets until the next change to appear.
            Err(unknown) => wait.ending(workspace).or(has_changed.then_some(unknown)).map(Err),
        }
    });
    let snapshot = answer.wait(wait.timeout_ms.duration());
    snapshot
        .unwrap_or_else(|| Err(app.read(|workspace| wait.timed_out(workspace))))
        .map(Reply::Result)
}

impl Wait {
    fn is_over(self, task: &Task) -> bool {
        let is_in_state = matches!(
            (self.state, task.state),
            (Wanted::Idle | Wanted::Settled, TaskState::Idle)
                | (Wanted::Running, TaskState::Running)
        );
        is_in_state && self.after_seq.is_none_or(|seq| task.state_change_seq > seq)
    }

    fn ending(self, workspace: &Workspace) -> Option<Fault> {
        let lifecycle = workspace.lifecycles.iter().find(|ended| {
            ended.pane_id == self.pane_id && self.window_id.is_none_or(|id| id == ended.window_id)
        })?;
        let fault = match lifecycle.event {
            Ending::Closed => Fault::new("pane_closed", "the pane was closed"),
            Ending::Exited => Fault::new("pane_exited", "the pane's shell exited"),
        };
        Some(fault.with_details(json!(lifecycle)))
    }

    fn timed_out(self, workspace: &Workspace) -> Fault {
        let at = workspace.place(self.window_id, self.pane_id).ok();
        Fault::new("timeout", "the pane did not reach that state in time").with_details(json!({
            "window_id": self.window_id,
            "pane_id": self.pane_id,
            "after_seq": self.after_seq,
            "observed_state_change_seq": at.map(|at| workspace.pane(at).task.state_change_seq),
        }))
    }
}
