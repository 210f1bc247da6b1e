//! `pane.read` and `pane.procs`. Both do their slow part with the workspace unlocked.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Reply;
use super::params::{ReadLines, Target};
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::error::{ApiError, Result};
use crate::builtin::runtime::processes::Processes;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Read {
    window_id: Option<u64>,
    pane_id: u64,
    #[serde(default)]
    lines: ReadLines,
    #[serde(default)]
    screen: bool,
}

pub(super) fn read(app: &App, Read { window_id, pane_id, lines, screen }: Read) -> Result<Reply> {
    Ok(Reply::json(&read_pane(app, window_id, pane_id, lines, screen)?))
}

pub(super) fn read_pane(
    app: &App,
    window_id: Option<u64>,
    pane_id: u64,
    lines: ReadLines,
    with_screen: bool,
) -> Result<Value> {
    let (window_id, task_state, emulator) = app.read(|workspace| {
        workspace.place(window_id, pane_id).map(|at| {
            let pane = workspace.pane(at);
            (at.window_id, pane.task.state, Arc::clone(&pane.terminal.emulator))
        })
    })?;
    let (tail, screen) = {
        let emulator = emulator.lock();
        (emulator.tail(lines.0), with_screen.then(|| emulator.screen()))
    };
    let mut result = json!({
        "window_id": window_id,
        "pane_id": pane_id,
        "text": tail.text,
        "requested_lines": lines.0,
        "returned_lines": tail.rows,
        "history_available": tail.history_rows,
        "truncated": tail.has_older_rows,
        "task_state": task_state,
        "exited": false,
    });
    if let Some(screen) = screen {
        result["screen"] = screen;
    }
    Ok(result)
}

pub(super) fn procs(app: &App, Target { window_id, pane_id }: Target) -> Result<Reply> {
    let (window_id, root_pid) = app.read(|workspace| {
        let at = workspace.place(window_id, pane_id);
        at.map(|at| (at.window_id, workspace.pane(at).terminal.pid))
    })?;
    let processes = Processes::read().tree(root_pid);
    if processes.is_empty() {
        let reason = "the pane's shell is not in the process table";
        let details = json!({ "root_pid": root_pid, "reason": reason });
        return Err(ApiError::new("process_query_failed", reason).with_details(details));
    }
    Ok(Reply::json(&json!({
        "window_id": window_id, "pane_id": pane_id, "root_pid": root_pid, "processes": processes,
    })))
}
