//! The three `close` methods. Each refuses while a program is running in what it would close.

use serde::Deserialize;
use serde_json::{Value, json};

use super::params::Target;
use super::reply::{Reply, mutate};
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::error::{ApiError, Result};
use crate::builtin::runtime::processes::Processes;
use crate::builtin::runtime::state::{Place, Workspace};

pub(super) fn pane(app: &App, Target { window_id, pane_id }: Target) -> Result<Reply> {
    let processes = Processes::read();
    mutate(app, |workspace| {
        let window_id = workspace.place(window_id, pane_id)?.window_id;
        let target = json!({ "target": "pane", "window_id": window_id, "pane_id": pane_id });
        close_unless_busy(workspace, &processes, target, |at| at.pane_id == pane_id)?;
        Ok(json!({ "window_id": window_id, "pane_id": pane_id, "closed": true }))
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TabTarget {
    window_id: Option<u64>,
    tab_index: usize,
}

pub(super) fn tab(app: &App, TabTarget { window_id, tab_index }: TabTarget) -> Result<Reply> {
    let processes = Processes::read();
    mutate(app, |workspace| {
        let window_id = workspace.window_id(window_id)?;
        workspace.window_mut(window_id).tab_mut(tab_index)?;
        let target = json!({ "target": "tab", "window_id": window_id, "tab_index": tab_index });
        let is_in_tab = |at: &Place| at.window_id == window_id && at.tab_index == tab_index;
        close_unless_busy(workspace, &processes, target, is_in_tab)?;
        Ok(json!({ "window_id": window_id, "tab_index": tab_index, "closed": true }))
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WindowTarget {
    window_id: Option<u64>,
}

pub(super) fn window(app: &App, WindowTarget { window_id }: WindowTarget) -> Result<Reply> {
    let processes = Processes::read();
    mutate(app, |workspace| {
        let window_id = workspace.window_id(window_id)?;
        let tabs = workspace.window_mut(window_id).tabs.len();
        let target = json!({ "target": "window", "window_id": window_id });
        close_unless_busy(workspace, &processes, target, |at| at.window_id == window_id)?;
        workspace.keep_session_if_empty();
        Ok(json!({ "window_id": window_id, "closed": true, "tabs_closed": tabs }))
    })
}

/// Closes all the `chosen` panes, or none if one is busy. `target` becomes the error's details.
fn close_unless_busy(
    workspace: &mut Workspace,
    processes: &Processes,
    target: Value,
    chosen: impl FnMut(&Place) -> bool,
) -> Result<()> {
    let panes: Vec<Place> = workspace.places().filter(chosen).collect();
    for &at in &panes {
        if let Some(program) = processes.busy_with(workspace.pane(at).terminal.pid) {
            let message = format!("pane {} is running `{program}`", at.pane_id);
            return Err(ApiError::new("confirmation_required", message).with_details(target));
        }
    }
    workspace.close(&panes);
    Ok(())
}
