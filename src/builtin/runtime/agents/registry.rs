//! The [`Registry`] of managed agents, which are those that `agent.start` started under a name.

use serde::Serialize;
use serde_json::json;

use super::agent::{Agent, Identity};
use super::kind::AgentKind;
use crate::builtin::runtime::error::{ApiError, Result};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ClosedReason {
    AgentExited,
    AgentReplaced,
    PaneClosed,
    PaneExited,
}

impl ClosedReason {
    fn refusal(self) -> ApiError {
        match self {
            Self::AgentExited => ApiError::new("agent_exited", "the agent has exited"),
            Self::AgentReplaced => {
                ApiError::new("agent_replaced", "its pane has another agent now")
            }
            Self::PaneClosed => ApiError::new("pane_closed", "the agent's pane was closed"),
            Self::PaneExited => {
                ApiError::new("pane_exited", "the shell of the agent's pane exited")
            }
        }
    }
}

#[derive(Clone, Serialize)]
pub(crate) struct ManagedAgent {
    #[serde(flatten)]
    pub(crate) identity: Identity,
    kind: AgentKind,
    pub(crate) window_id: u64,
    pub(crate) pane_id: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    session_id: Option<String>,
    active: bool,
    /// Whether its pane has shown it yet.
    observed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    closed_reason: Option<ClosedReason>,
}

/// Oldest first. A closed agent stays, so that a client can learn why it closed.
#[derive(Default)]
pub(crate) struct Registry(Vec<ManagedAgent>);

impl Registry {
    pub(crate) fn ensure_name_is_free(&self, name: &str) -> Result<()> {
        if self.0.iter().any(|agent| agent.active && agent.identity.name == name) {
            return Err(ApiError::new("agent_name_conflict", format!("`{name}` is in use")));
        }
        Ok(())
    }

    pub(crate) fn add(
        &mut self,
        name: String,
        kind: AgentKind,
        session_id: Option<String>,
        window_id: u64,
        pane_id: u64,
    ) -> ManagedAgent {
        self.close(pane_id, ClosedReason::AgentReplaced);
        let generation = 1 + self.0.iter().filter(|it| it.identity.name == name).count() as u64;
        let agent = ManagedAgent {
            identity: Identity {
                agent_id: format!("agent-{}", self.0.len() + 1),
                generation,
                name,
            },
            kind,
            window_id,
            pane_id,
            session_id,
            active: true,
            observed: false,
            closed_reason: None,
        };
        self.0.push(agent.clone());
        agent
    }

    /// Finds an agent by its id, or the newest one of that name. It may be closed.
    pub(crate) fn find(&self, id_or_name: &str, generation: Option<u64>) -> Result<&ManagedAgent> {
        let by_id = self.0.iter().find(|agent| agent.identity.agent_id == id_or_name);
        let by_name = || self.0.iter().rfind(|agent| agent.identity.name == id_or_name);
        let agent = by_id.or_else(by_name).ok_or_else(|| not_found(id_or_name))?;
        let Identity { agent_id, generation: actual, .. } = &agent.identity;
        if generation.is_some_and(|expected| expected != *actual) {
            let message = format!("`{id_or_name}` has generation {actual}");
            return Err(ApiError::new("agent_identity_mismatch", message).with_details(json!({
                "agent_id": agent_id, "expected_generation": generation, "actual_generation": actual,
            })));
        }
        Ok(agent)
    }

    /// Like [`Self::find`], but it refuses an agent that is closed.
    pub(crate) fn find_active(
        &self,
        id_or_name: &str,
        generation: Option<u64>,
    ) -> Result<&ManagedAgent> {
        let agent = self.find(id_or_name, generation)?;
        let is_by_name_alone = generation.is_none() && agent.identity.agent_id != id_or_name;
        match agent.closed_reason {
            None => Ok(agent),
            Some(_) if is_by_name_alone => Err(not_found(id_or_name)),
            Some(reason) => Err(reason.refusal()),
        }
    }

    /// Brings the pane's managed agent up to date with what the pane `shows`, and puts its identity
    /// on that.
    pub(crate) fn observe(&mut self, pane_id: u64, shows: Option<&mut Agent>) {
        let Some(managed) = self.active_in(pane_id) else { return };
        let Some(shown) = shows else {
            if managed.observed {
                self.close(pane_id, ClosedReason::AgentExited);
            }
            return;
        };
        let sessions = managed.session_id.as_ref().zip(shown.session_id.as_ref());
        if shown.kind != managed.kind || sessions.is_some_and(|(own, other)| own != other) {
            shown.identity = None;
            return self.close(pane_id, ClosedReason::AgentReplaced);
        }
        managed.observed = true;
        managed.session_id = managed.session_id.take().or(shown.session_id.clone());
        shown.identity = Some(managed.identity.clone());
    }

    /// Closes the managed agent of this pane, if it has one.
    pub(crate) fn close(&mut self, pane_id: u64, reason: ClosedReason) {
        if let Some(agent) = self.active_in(pane_id) {
            (agent.active, agent.closed_reason) = (false, Some(reason));
        }
    }

    pub(crate) fn has_active_in(&self, pane_id: u64) -> bool {
        self.0.iter().any(|agent| agent.active && agent.pane_id == pane_id)
    }

    fn active_in(&mut self, pane_id: u64) -> Option<&mut ManagedAgent> {
        self.0.iter_mut().find(|agent| agent.active && agent.pane_id == pane_id)
    }
}

fn not_found(id_or_name: &str) -> ApiError {
    ApiError::new("agent_not_found", format!("there is no agent `{id_or_name}`"))
}
