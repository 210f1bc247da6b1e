//! A [`Hook`] is one message in which an agent says what it is doing.

use serde::Deserialize;

use super::kind::AgentKind;

const PROTOCOL: &str = "nebula-hook/1";

pub(crate) struct Hook {
    pub(crate) kind: AgentKind,
    /// `None` stands for the focused pane.
    pub(crate) pane_id: Option<u64>,
    pub(crate) session_id: Option<String>,
    pub(crate) event: HookEvent,
}

/// What an event means for the agent's state. Several of the protocol's events mean the same.
#[derive(PartialEq)]
pub(crate) enum HookEvent {
    SessionStarted,
    /// The agent has shortened its history, and goes on as before.
    SessionCompacted,
    TurnStarted,
    NeedsAttention,
    ToolUsed,
    TurnDone {
        last_message: String,
    },
    TurnAbandoned,
    SessionEnded,
    /// It is well formed, but says nothing about the state.
    Other,
}

#[derive(Deserialize)]
struct Payload {
    hook_event_name: String,
    session_id: Option<String>,
    source: Option<String>,
    tool_name: Option<String>,
    notification_type: Option<String>,
    last_assistant_message: Option<String>,
}

impl Hook {
    /// A message is a header line, such as `nebula-hook/1 source=claude pane=3`, and then JSON.
    pub(crate) fn parse(message: &[u8]) -> Option<Self> {
        let (header, payload) = str::from_utf8(message).ok()?.split_once('\n')?;
        let mut words = header.split_whitespace();
        words.next().filter(|&first| first == PROTOCOL)?;
        let field = |name| words.clone().find_map(|word| word.strip_prefix(name));
        let kind = AgentKind::named(field("source=")?)?;
        let pane_id = field("pane=").map(str::parse).transpose().ok()?;
        let mut payload: Payload = serde_json::from_str(payload).ok()?;
        let session_id = payload.session_id.take();
        Some(Self { kind, pane_id, session_id, event: payload.into_event(kind) })
    }
}

impl Payload {
    fn into_event(self, kind: AgentKind) -> HookEvent {
        use AgentKind::{Claude, Codex};
        let is = |field: &Option<String>, value| field.as_deref() == Some(value);
        let question_tool = if kind == Claude { "AskUserQuestion" } else { "request_user_input" };
        match (self.hook_event_name.as_str(), kind) {
            ("SessionStart", _) if is(&self.source, "compact") => HookEvent::SessionCompacted,
            ("SessionStart", _) => HookEvent::SessionStarted,
            ("UserPromptSubmit", _) => HookEvent::TurnStarted,
            ("PermissionRequest", _) => HookEvent::NeedsAttention,
            ("PreToolUse", _) if is(&self.tool_name, question_tool) => HookEvent::NeedsAttention,
            ("Notification", Claude) if is(&self.notification_type, "permission_prompt") => {
                HookEvent::NeedsAttention
            }
            ("PostToolUse", _) | ("PreToolUse" | "PostToolUseFailure", Claude) => {
                HookEvent::ToolUsed
            }
            ("Stop", _) => HookEvent::TurnDone {
                last_message: self.last_assistant_message.unwrap_or_default(),
            },
            ("StopFailure", Claude) | ("Interrupt", Codex) => HookEvent::TurnAbandoned,
            ("SessionEnd", _) => HookEvent::SessionEnded,
            _ => HookEvent::Other,
        }
    }
}
