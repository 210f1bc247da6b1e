//! The methods that look at agents: `agents.list`, `agent.get`, `agent.read` and `agent.wait`.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Reply;
use super::inspect::read_pane;
use super::params::{ReadLines, TimeoutMs};
use super::wait::WantedState;
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::error::{ApiError, Result};
use crate::builtin::runtime::state::Workspace;
use crate::support::json::items;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct List {
    window_id: Option<u64>,
}

pub(super) fn list(app: &App, List { window_id }: List) -> Result<Reply> {
    app.read(|workspace| window_id.map(|id| workspace.window_id(Some(id))).transpose())?;
    let snapshot = app.last_published();
    let is_listed = |(window, _, pane): &(&Value, &Value, &Value)| {
        pane.get("agent").is_some() && window_id.is_none_or(|id| window["id"] == id)
    };
    let agents = panes_in(&snapshot).filter(is_listed).map(|(window, tab, pane)| {
        let mut entry = json!({
            "window_id": window["id"], "tab_index": tab["index"], "tab_active": tab["active"],
            "pane_id": pane["id"], "pane_active": pane["active"],
        });
        for key in
            ["title", "cwd", "branch", "ssh_destination", "agent", "task_state", "state_change_seq"]
        {
            entry[key] = pane[key].clone();
        }
        entry
    });
    Ok(Reply::json(
        &json!({ "revision": snapshot["revision"], "agents": Value::from_iter(agents) }),
    ))
}

/// Each pane of a snapshot, after its window and its tab.
fn panes_in(snapshot: &Value) -> impl Iterator<Item = (&Value, &Value, &Value)> {
    items(&snapshot["windows"]).flat_map(|window| {
        items(&window["tabs"])
            .flat_map(move |tab| items(&tab["panes"]).map(move |pane| (window, tab, pane)))
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Get {
    agent: String,
    generation: Option<u64>,
}

pub(super) fn get(app: &App, Get { agent, generation }: Get) -> Result<Reply> {
    let agent = app.read(|workspace| workspace.registry.find(&agent, generation).cloned())?;
    let snapshot = app.last_published();
    let pane = panes_in(&snapshot).map(|(.., pane)| pane).find(|pane| pane["id"] == agent.pane_id);
    Ok(Reply::json(&json!({ "agent": agent, "pane": pane })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Read {
    agent: String,
    generation: Option<u64>,
    #[serde(default)]
    lines: ReadLines,
}

pub(super) fn read(app: &App, Read { agent, generation, lines }: Read) -> Result<Reply> {
    let (agent, at) = app.read(|workspace| workspace.active_agent(&agent, generation))?;
    let read = read_pane(app, None, at.pane_id, lines, false)?;
    Ok(Reply::json(&json!({ "agent": agent, "read": read })))
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wait {
    agent: String,
    generation: u64,
    state: WantedState,
    timeout_ms: TimeoutMs,
    after_seq: Option<u64>,
}

pub(super) fn wait(app: &App, wait: Wait) -> Result<Reply> {
    let Wait { agent, generation, state, timeout_ms, after_seq } = wait.clone();
    let answer = app.find(move |workspace, snapshot| {
        match workspace.active_agent(&agent, Some(generation)) {
            Ok((agent, at)) => state
                .is_reached(&snapshot.tasks[&at.pane_id], after_seq)
                .then(|| Ok(Reply::with_snapshot(&[("agent", &json!(agent))], snapshot))),
            Err(refusal) => Some(Err(refusal)),
        }
    });
    let reply = answer.wait(timeout_ms.duration());
    reply.unwrap_or_else(|| app.read(|workspace| wait.time_out(workspace)))
}

impl Wait {
    fn time_out(&self, workspace: &Workspace) -> Result<Reply> {
        let (agent, at) = workspace.active_agent(&self.agent, Some(self.generation))?;
        let task = workspace.pane(at).task;
        let timeout = ApiError::new("timeout", "the agent did not reach that state in time");
        Err(timeout.with_details(json!({
            "agent_id": agent.identity.agent_id,
            "generation": self.generation,
            "after_seq": self.after_seq,
            "observed_state": task.state,
            "observed_state_change_seq": task.state_change_seq,
        })))
    }
}
