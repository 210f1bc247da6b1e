//! The methods that open, name, order, focus and size windows, tabs and panes.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::json;

use super::params::{check_text, require};
use super::reply::{Reply, mutate};
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::error::{ApiError, Result};
use crate::builtin::runtime::shell::Shell;
use crate::builtin::runtime::state::Direction;

const MAX_NAME_BYTES: usize = 256;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Open {
    window_id: Option<u64>,
    cwd: Option<PathBuf>,
    shell: Option<String>,
}

pub(super) fn create_window(app: &App, Open { cwd, shell, .. }: Open) -> Result<Reply> {
    let shell = shell.as_deref().map(Shell::find).transpose()?;
    mutate(app, |workspace| {
        let (window_id, pane_id) = workspace
            .open_window(cwd.as_deref(), shell)
            .map_err(|error| error.with_code("window_create_failed"))?;
        Ok(json!({ "window_id": window_id, "pane_id": pane_id }))
    })
}

pub(super) fn new_tab(app: &App, Open { window_id, cwd, shell }: Open) -> Result<Reply> {
    let shell = shell.as_deref().map(Shell::find).transpose()?;
    mutate(app, |workspace| {
        let (window_id, pane_id) = if window_id.is_none() && workspace.use_new_window {
            workspace.open_window(cwd.as_deref(), shell)?
        } else {
            let window_id = workspace.window_id(window_id)?;
            (window_id, workspace.open_tab(window_id, cwd.as_deref(), shell)?)
        };
        Ok(json!({ "window_id": window_id, "pane_id": pane_id }))
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Focus {
    window_id: Option<u64>,
    pane_id: Option<u64>,
}

pub(super) fn focus(app: &App, Focus { window_id, pane_id }: Focus) -> Result<Reply> {
    mutate(app, |workspace| {
        let window_id = match pane_id {
            Some(pane_id) => {
                let at = workspace.place(window_id, pane_id)?;
                workspace.window_mut(at.window_id).focus(at.tab_index, pane_id, false);
                at.window_id
            }
            None => workspace.window_id(window_id)?,
        };
        workspace.focus_window(window_id);
        Ok(json!({ "window_id": window_id, "pane_id": pane_id }))
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rename {
    window_id: Option<u64>,
    tab_index: usize,
    name: String,
}

pub(super) fn rename_tab(
    app: &App,
    Rename { window_id, tab_index, name }: Rename,
) -> Result<Reply> {
    check_text("name", &name, MAX_NAME_BYTES, "")?;
    let name = Some(name.trim()).filter(|name| !name.is_empty());
    mutate(app, |workspace| {
        let window_id = workspace.window_id(window_id)?;
        workspace.window_mut(window_id).tab_mut(tab_index)?.name = name.map(str::to_owned);
        Ok(json!({ "window_id": window_id, "tab_index": tab_index, "name": name }))
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Move {
    window_id: Option<u64>,
    tab_index: usize,
    to_index: usize,
}

pub(super) fn move_tab(app: &App, Move { window_id, tab_index, to_index }: Move) -> Result<Reply> {
    mutate(app, |workspace| {
        let window_id = workspace.window_id(window_id)?;
        workspace.window_mut(window_id).move_tab(tab_index, to_index)?;
        Ok(json!({ "window_id": window_id, "tab_index": tab_index, "to_index": to_index }))
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Split {
    window_id: Option<u64>,
    pane_id: Option<u64>,
    direction: Direction,
}

pub(super) fn split(app: &App, Split { window_id, pane_id, direction }: Split) -> Result<Reply> {
    mutate(app, |workspace| {
        let at = match pane_id {
            Some(pane_id) => workspace.place(window_id, pane_id)?,
            None => workspace.focused_place(window_id)?,
        };
        let pane_id = workspace.split(at, direction)?;
        workspace.draw_frame(at.window_id);
        Ok(json!({ "window_id": at.window_id, "source_pane_id": at.pane_id, "pane_id": pane_id }))
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Zoom {
    window_id: Option<u64>,
    pane_id: u64,
    zoomed: bool,
}

pub(super) fn zoom(app: &App, Zoom { window_id, pane_id, zoomed }: Zoom) -> Result<Reply> {
    mutate(app, |workspace| {
        let at = workspace.place(window_id, pane_id)?;
        if zoomed && workspace.tab_mut(at).panes.len() == 1 {
            return Err(not_in_a_split(pane_id));
        }
        workspace.window_mut(at.window_id).focus(at.tab_index, pane_id, zoomed);
        workspace.draw_frame(at.window_id);
        Ok(json!({ "window_id": at.window_id, "pane_id": pane_id, "zoomed": zoomed }))
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Resize {
    window_id: Option<u64>,
    pane_id: u64,
    ratio: f32,
}

pub(super) fn resize(app: &App, Resize { window_id, pane_id, ratio }: Resize) -> Result<Reply> {
    require((0.05..=0.95).contains(&ratio), "`ratio` must be from 0.05 to 0.95")?;
    mutate(app, |workspace| {
        let at = workspace.place(window_id, pane_id)?;
        let layout = &mut workspace.tab_mut(at).layout;
        layout.set_share(pane_id, ratio).ok_or_else(|| not_in_a_split(pane_id))?;
        workspace.draw_frame(at.window_id);
        Ok(json!({ "window_id": at.window_id, "pane_id": pane_id, "ratio": ratio }))
    })
}

fn not_in_a_split(pane_id: u64) -> ApiError {
    ApiError::new("invalid_state", format!("pane {pane_id} is alone in its tab"))
}
