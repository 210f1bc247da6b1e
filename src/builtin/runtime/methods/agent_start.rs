//! `agent.start` types an agent's command into a pane, and registers the agent under a name.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::json;

use super::params::{check_text, require};
use super::reply::{Reply, mutate};
use crate::builtin::runtime::agents::AgentKind;
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::error::{ApiError, Result};

const MAX_NAME_BYTES: usize = 64;
/// Nebula recognises this kind, but cannot start it.
const UNSTARTABLE_KIND: &str = "aider";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Start {
    name: String,
    kind: String,
    window_id: Option<u64>,
    pane_id: Option<u64>,
    cwd: Option<PathBuf>,
    resume_session_id: Option<String>,
}

pub(super) fn start(app: &App, params: Start) -> Result<Reply> {
    let Start { name, kind, window_id, pane_id, cwd, resume_session_id } = params;
    require(!name.is_empty() && name.trim() == name, "`name` is empty or has outer spaces")?;
    check_text("name", &name, MAX_NAME_BYTES, "")?;
    require(pane_id.is_none() || cwd.is_none(), "give `pane_id` or `cwd`, but not both")?;
    let kind = startable_kind(&kind)?;
    let command = kind.command(resume_session_id.as_deref())?;
    mutate(app, |workspace| {
        workspace.registry.ensure_name_is_free(&name)?;
        let at = match pane_id {
            Some(pane_id) => workspace.place(window_id, pane_id)?,
            None => {
                let window_id = workspace.window_id(window_id)?;
                let pane_id = workspace.open_tab(window_id, cwd.as_deref(), None)?;
                let at = workspace.place(None, pane_id)?;
                workspace.tab_mut(at).name = Some(name.clone());
                at
            }
        };
        // Nebula does not wait for the shell's prompt either.
        workspace.pane_mut(at).send(command.into_bytes(), true)?;
        let agent = workspace.registry.add(name, kind, resume_session_id, at.window_id, at.pane_id);
        Ok(json!({ "agent": agent, "window_id": at.window_id, "pane_id": at.pane_id }))
    })
}

fn startable_kind(name: &str) -> Result<AgentKind> {
    AgentKind::named(name).ok_or_else(|| match name {
        UNSTARTABLE_KIND => {
            ApiError::new("agent_launch_unsupported", format!("`{name}` cannot be started"))
        }
        _ => ApiError::invalid_params(format!("`kind` is `{name}`, but must be claude or codex")),
    })
}
