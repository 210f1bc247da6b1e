//! [`Delegations`]: tasks that one agent, the origin, has given to another, the worker.

use serde_json::Value;

use super::registry::ManagedAgent;
use crate::builtin::runtime::error::{ApiError, Result};

const MAX_OUTPUT_CHARS: usize = 4000;

#[derive(Default)]
pub(crate) struct Delegations {
    /// Oldest first.
    open: Vec<Delegation>,
    last_number: u64,
}

struct Delegation {
    task_id: String,
    origin_pane_id: u64,
    worker_pane_id: u64,
    worker_name: String,
    /// The line for the origin, once the worker has finished.
    callback: Option<String>,
}

impl Delegation {
    fn is_waiting_for(&self, pane_id: u64) -> bool {
        self.worker_pane_id == pane_id && self.callback.is_none()
    }
}

impl Delegations {
    pub(crate) fn ensure_has_no_task(&self, worker: &ManagedAgent) -> Result<()> {
        if self.open.iter().any(|task| task.is_waiting_for(worker.pane_id)) {
            return Err(ApiError::new("delegation_in_progress", "the agent has a task already"));
        }
        Ok(())
    }

    /// Returns the id of the new task.
    pub(crate) fn add(&mut self, origin_pane_id: u64, worker: &ManagedAgent) -> String {
        self.last_number += 1;
        let task_id = format!("task-{}", self.last_number);
        self.open.push(Delegation {
            task_id: task_id.clone(),
            origin_pane_id,
            worker_pane_id: worker.pane_id,
            worker_name: worker.identity.name.clone(),
            callback: None,
        });
        task_id
    }

    /// Ends the task of the worker in this pane, if it has one.
    pub(crate) fn complete(&mut self, worker_pane_id: u64, last_message: &str) {
        if let Some(task) = self.open.iter_mut().find(|task| task.is_waiting_for(worker_pane_id)) {
            let output =
                Value::from(String::from_iter(last_message.chars().take(MAX_OUTPUT_CHARS)));
            let Delegation { task_id, worker_name, .. } = task;
            let line =
                format!("[nebula {task_id}] {worker_name} completed. worker_output={output}");
            // JSON leaves DEL and the C1 controls as they are, and the origin would take them for keys.
            task.callback = Some(line.replace(char::is_control, " "));
        }
    }

    /// Forgets the tasks that can no longer end, because an agent that they need has gone.
    pub(crate) fn forget_orphans(&mut self, has_agent: impl Fn(u64) -> bool) {
        self.open.retain(|task| {
            has_agent(task.origin_pane_id)
                && (task.callback.is_some() || has_agent(task.worker_pane_id))
        });
    }

    /// Offers each callback to `deliver` with its origin's pane, and keeps those that it does not take.
    pub(crate) fn deliver_callbacks(&mut self, mut deliver: impl FnMut(u64, &str) -> bool) {
        self.open.retain(|task| {
            !task.callback.as_ref().is_some_and(|line| deliver(task.origin_pane_id, line))
        });
    }
}
