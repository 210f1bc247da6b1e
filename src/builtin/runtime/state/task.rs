//! A [`Task`] says whether a pane is running a command, and how its last `pane.run` ended.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TaskState {
    Idle,
    Running,
    // Only an agent reaches these two.
    Attention,
    Finished,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    Submitted,
    Started,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct ActiveRun {
    pub(crate) run_id: u64,
    pub(crate) phase: Phase,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Outcome {
    pub(crate) run_id: u64,
    state: &'static str,
    exit_code: Option<i32>,
    exit_code_capability: &'static str,
    /// This is also the error code that a waiting `pane.run` gets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) unavailable_reason: Option<&'static str>,
}

impl Outcome {
    fn new(ActiveRun { run_id, phase }: ActiveRun, exit_code: Option<i32>) -> Self {
        let (state, unavailable_reason) = match (phase, exit_code) {
            (Phase::Submitted, _) => ("unavailable", Some("shell_integration_unavailable")),
            (Phase::Started, None) => ("unavailable", Some("exit_code_unavailable")),
            (Phase::Started, Some(0)) => ("finished", None),
            (Phase::Started, Some(_)) => ("failed", None),
        };
        let exit_code = exit_code.filter(|_| unavailable_reason.is_none());
        let exit_code_capability = if exit_code.is_some() { "supported" } else { "unavailable" };
        Self { run_id, state, exit_code, exit_code_capability, unavailable_reason }
    }
}

/// These fields are flattened into the pane's JSON in a snapshot.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Task {
    #[serde(rename = "task_state")]
    pub(crate) state: TaskState,
    pub(crate) state_change_seq: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) active_run: Option<ActiveRun>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) last_run: Option<Outcome>,
}

impl Task {
    pub(super) fn new() -> Self {
        Self { state: TaskState::Idle, state_change_seq: 1, active_run: None, last_run: None }
    }

    pub(super) fn submitted(&mut self) {
        self.enter(TaskState::Running);
    }

    /// Records that the line just submitted belongs to the `pane.run` with this id.
    pub(crate) fn track(&mut self, run_id: u64) {
        self.active_run = Some(ActiveRun { run_id, phase: Phase::Submitted });
    }

    pub(super) fn started(&mut self) {
        self.enter(TaskState::Running);
        if let Some(run) = &mut self.active_run {
            run.phase = Phase::Started;
        }
    }

    pub(super) fn ended(&mut self, exit_code: Option<i32>) {
        self.enter(TaskState::Idle);
        if let Some(run) = self.active_run.take() {
            self.last_run = Some(Outcome::new(run, exit_code));
        }
    }

    pub(super) fn enter(&mut self, state: TaskState) {
        self.state_change_seq += u64::from(state != self.state);
        self.state = state;
    }
}
