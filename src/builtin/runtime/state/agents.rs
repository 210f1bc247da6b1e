//! Keeps the workspace's managed agents and delegations in step with the agents in its panes.

use std::collections::BTreeSet;
use std::mem;

use super::task::TaskState;
use super::workspace::{Place, Workspace};
use crate::builtin::runtime::agents::{Hook, HookEvent, ManagedAgent};
use crate::builtin::runtime::error::Result;

impl Workspace {
    /// Finds a managed agent that has not closed, and its pane.
    pub(crate) fn active_agent(
        &self,
        id_or_name: &str,
        generation: Option<u64>,
    ) -> Result<(ManagedAgent, Place)> {
        let agent = self.registry.find_active(id_or_name, generation)?;
        Ok((agent.clone(), self.place(Some(agent.window_id), agent.pane_id)?))
    }

    /// Fails if there is no such pane.
    pub(crate) fn receive_hook(&mut self, pane_id: u64, hook: &Hook) -> Result<()> {
        let at = self.place(None, pane_id)?;
        let is_accepted = self.pane_mut(at).receive_hook(hook);
        if is_accepted && let HookEvent::TurnDone { last_message } = &hook.event {
            self.delegations.complete(pane_id, last_message);
        }
        Ok(())
    }

    /// This must follow every change to a pane's agent or state.
    pub(crate) fn update_agents(&mut self) {
        let mut panes_with_agents = BTreeSet::new();
        let tabs = self.windows.values_mut().flat_map(|window| &mut window.tabs);
        for pane in tabs.flat_map(|tab| tab.panes.values_mut()) {
            self.registry.observe(pane.id, pane.agent.as_mut());
            // A managed agent can be given a task before it has sent its first hook.
            if pane.agent.is_some() || self.registry.has_active_in(pane.id) {
                panes_with_agents.insert(pane.id);
            }
        }
        let mut delegations = mem::take(&mut self.delegations);
        delegations.forget_orphans(|pane_id| panes_with_agents.contains(&pane_id));
        delegations.deliver_callbacks(|pane_id, line| self.prompt_if_free(pane_id, line));
        self.delegations = delegations;
    }

    /// Submits the line unless the pane's agent is busy, and returns whether it did.
    fn prompt_if_free(&mut self, pane_id: u64, line: &str) -> bool {
        let Ok(at) = self.place(None, pane_id) else { return false };
        let pane = self.pane_mut(at);
        matches!(pane.task.state, TaskState::Idle | TaskState::Finished)
            && pane.send(line.into(), true).is_ok()
    }
}
