//! [`AgentKind`]: which agent program it is, and the command that starts it.

use serde::Serialize;

use crate::builtin::runtime::error::{ApiError, Result};

const MAX_SESSION_ID_BYTES: usize = 64;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AgentKind {
    Claude,
    Codex,
}

impl AgentKind {
    pub(crate) fn named(name: &str) -> Option<Self> {
        [Self::Claude, Self::Codex].into_iter().find(|kind| kind.name() == name)
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
        }
    }

    pub(super) fn display_name(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::Codex => "Codex",
        }
    }

    /// The line that starts the agent, in a new session or in the one with this id.
    pub(crate) fn command(self, session_id: Option<&str>) -> Result<String> {
        match (self, session_id) {
            (_, None) => Ok(self.name().to_owned()),
            (_, Some(id)) if !is_safe_to_type(id) => Err(ApiError::new(
                "agent_resume_unsupported",
                format!(
                    "a session id is 1 to {MAX_SESSION_ID_BYTES} letters, digits, `-`, `_` or `.`"
                ),
            )),
            (Self::Claude, Some(id)) => Ok(format!("claude --resume {id}")),
            (Self::Codex, Some(id)) => Ok(format!("codex resume {id}")),
        }
    }
}

/// The id is typed into a shell without quotes.
fn is_safe_to_type(session_id: &str) -> bool {
    (1..=MAX_SESSION_ID_BYTES).contains(&session_id.len())
        && session_id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}
