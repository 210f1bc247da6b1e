//! The methods that type to a managed agent: `agent.prompt`, `agent.paste` and `agent.delegate`.

use serde::Deserialize;
use serde_json::json;

use super::input::{pasted_bytes, send_paste, typed_bytes};
use super::params::yes;
use super::reply::{Reply, mutate};
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::error::{ApiError, Result};
use crate::builtin::runtime::state::Pane;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Text {
    agent: String,
    generation: Option<u64>,
    text: String,
    #[serde(default = "yes")]
    submit: bool,
}

pub(super) fn prompt(app: &App, Text { agent, generation, text, submit }: Text) -> Result<Reply> {
    let bytes = typed_bytes(text)?;
    mutate(app, |workspace| {
        let (agent, at) = workspace.active_agent(&agent, generation)?;
        workspace.pane_mut(at).send(bytes, submit)?;
        Ok(json!({ "agent": agent }))
    })
}

pub(super) fn paste(app: &App, Text { agent, generation, text, submit }: Text) -> Result<Reply> {
    let bytes = pasted_bytes(&text)?;
    mutate(app, |workspace| {
        let (agent, at) = workspace.active_agent(&agent, generation)?;
        let pane = workspace.pane_mut(at);
        if pane.agent.is_none() {
            return Err(ApiError::new("invalid_target", "the agent has not shown itself yet"));
        }
        send_paste(pane, bytes, submit)?;
        Ok(json!({ "agent": agent, "input": "paste" }))
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Delegate {
    agent: String,
    generation: Option<u64>,
    text: String,
    origin_pane_id: u64,
}

pub(super) fn delegate(app: &App, params: Delegate) -> Result<Reply> {
    let Delegate { agent, generation, text, origin_pane_id } = params;
    let bytes = typed_bytes(text)?;
    let ((worker, task_id), snapshot) = app.update(|workspace| {
        let (worker, at) = workspace.active_agent(&agent, generation)?;
        if at.pane_id == origin_pane_id {
            return Err(ApiError::invalid_params("an agent cannot delegate to itself"));
        }
        ensure_can_be_origin(workspace.pane(workspace.place(None, origin_pane_id)?))?;
        workspace.delegations.ensure_has_no_task(&worker)?;
        workspace.pane_mut(at).send(bytes, true)?;
        let task_id = workspace.delegations.add(origin_pane_id, &worker);
        Ok((worker, task_id))
    })?;
    let delegation = json!({
        "task_id": task_id,
        "origin": { "pane_id": origin_pane_id },
        "target": worker.identity,
        "status": "submitted",
    });
    let fields = [("action", &json!({ "agent": worker })), ("delegation", &delegation)];
    Ok(Reply::with_snapshot(&fields, &snapshot))
}

fn ensure_can_be_origin(pane: &Pane) -> Result<()> {
    match &pane.agent {
        None => Err(ApiError::new("origin_not_agent", format!("pane {} has no agent", pane.id))),
        Some(agent) if !agent.is_managed() && agent.session_id.is_none() => Err(ApiError::new(
            "origin_identity_unavailable",
            "the origin has neither a name nor a session id",
        )),
        Some(_) => Ok(()),
    }
}
