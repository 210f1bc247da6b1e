//! The [`Agent`] that runs in a pane, and the [`SavedAgent`] from which a later launch resumes it.

use serde::{Deserialize, Serialize};

use super::hook::{Hook, HookEvent};
use super::kind::AgentKind;

/// This is the pane's `agent` in a snapshot.
#[derive(Serialize)]
pub(crate) struct Agent {
    pub(crate) kind: AgentKind,
    display_name: &'static str,
    pub(crate) session_id: Option<String>,
    state_source: StateSource,
    hook_seen: bool,
    #[serde(flatten)]
    pub(super) identity: Option<Identity>,
    /// The saved session that it was told to resume, until a hook confirms that.
    #[serde(skip)]
    awaited_session: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum StateSource {
    Process,
    Hook,
}

/// What a client knows a managed agent by.
#[derive(Clone, Serialize)]
pub(crate) struct Identity {
    pub(crate) agent_id: String,
    pub(crate) generation: u64,
    pub(crate) name: String,
}

impl Agent {
    pub(crate) fn new(kind: AgentKind) -> Self {
        Self {
            kind,
            display_name: kind.display_name(),
            session_id: None,
            state_source: StateSource::Process,
            hook_seen: false,
            identity: None,
            awaited_session: None,
        }
    }

    /// Whether the hook is from this agent, and not from another program in the same pane.
    pub(crate) fn owns(&self, hook: &Hook) -> bool {
        let is_its_session = match (&self.awaited_session, &self.session_id, &hook.session_id) {
            (Some(awaited), _, reported) => reported.as_ref() == Some(awaited),
            (None, Some(own), Some(reported)) => {
                own == reported || hook.event == HookEvent::SessionStarted
            }
            (None, ..) => true,
        };
        hook.kind == self.kind && is_its_session
    }

    pub(crate) fn note_hook(&mut self, hook: &Hook) {
        self.session_id = hook.session_id.clone().or(self.session_id.take());
        (self.state_source, self.hook_seen, self.awaited_session) = (StateSource::Hook, true, None);
    }

    /// Until the next hook, the agent only counts as running because a line was submitted.
    pub(crate) fn note_submitted_line(&mut self) {
        self.state_source = StateSource::Process;
    }

    pub(crate) fn is_managed(&self) -> bool {
        self.identity.is_some()
    }

    pub(crate) fn saved(&self) -> SavedAgent {
        let session_id = self.session_id.clone().or(self.awaited_session.clone());
        SavedAgent { source: self.kind.name().to_owned(), session_id }
    }
}

/// This is a pane's `agent` in `session.json`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedAgent {
    /// The kind. It is text, because Nebula saves kinds that this runtime does not know.
    source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    session_id: Option<String>,
}

impl SavedAgent {
    /// The line that resumes it, and the agent that the pane then has. `None` if it cannot be resumed.
    pub(crate) fn resume(self) -> Option<(String, Agent)> {
        let kind = AgentKind::named(&self.source)?;
        let command = kind.command(Some(self.session_id.as_deref()?)).ok()?;
        Some((command, Agent { awaited_session: self.session_id, ..Agent::new(kind) }))
    }
}
