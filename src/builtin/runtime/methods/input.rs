//! The methods that type into a pane: `pane.prompt`, `pane.paste`, `pane.send_key` and `pane.scroll`.

use serde::Deserialize;
use serde_json::json;

use super::params::{MAX_TEXT_BYTES, Within, check_text, require, yes};
use super::reply::{Reply, mutate};
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::error::{ApiError, Result};
use crate::builtin::runtime::state::Pane;
use crate::builtin::runtime::terminal::{Key, Modifiers, Wheel};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Text {
    window_id: Option<u64>,
    pane_id: u64,
    text: String,
    #[serde(default = "yes")]
    submit: bool,
}

pub(super) fn prompt(app: &App, Text { window_id, pane_id, text, submit }: Text) -> Result<Reply> {
    let bytes = typed_bytes(text)?;
    mutate(app, |workspace| {
        let at = workspace.place(window_id, pane_id)?;
        workspace.pane_mut(at).send(bytes, submit)?;
        Ok(json!({ "window_id": at.window_id, "pane_id": pane_id, "submitted": submit }))
    })
}

pub(super) fn paste(app: &App, Text { window_id, pane_id, text, submit }: Text) -> Result<Reply> {
    let bytes = pasted_bytes(&text)?;
    mutate(app, |workspace| {
        let at = workspace.place(window_id, pane_id)?;
        send_paste(workspace.pane_mut(at), bytes, submit)?;
        Ok(json!({
            "window_id": at.window_id, "pane_id": pane_id, "submitted": submit, "input": "paste",
        }))
    })
}

pub(super) fn typed_bytes(text: String) -> Result<Vec<u8>> {
    require(!text.is_empty(), "`text` is empty")?;
    check_text("text", &text, MAX_TEXT_BYTES, "")?;
    Ok(text.into_bytes())
}

pub(super) fn pasted_bytes(text: &str) -> Result<Vec<u8>> {
    require(!text.trim().is_empty(), "`text` is blank")?;
    check_text("text", text, MAX_TEXT_BYTES, "\r\n\t")?;
    Ok(format!("\x1b[200~{}\x1b[201~", text.replace("\r\n", "\r").replace('\n', "\r")).into_bytes())
}

pub(super) fn send_paste(pane: &mut Pane, bytes: Vec<u8>, submit: bool) -> Result<()> {
    ensure_paste_is_safe(pane)?;
    pane.send(bytes, submit)
}

fn ensure_paste_is_safe(pane: &Pane) -> Result<()> {
    let emulator = pane.terminal.emulator.lock();
    emulator.ensure_no_enter_held()?;
    match emulator.takes_bracketed_paste() {
        true => Ok(()),
        false => Err(ApiError::new("unsafe_input_mode", "bracketed paste is off in this pane")),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SendKey {
    window_id: Option<u64>,
    pane_id: u64,
    key: String,
    #[serde(default)]
    modifiers: Modifiers,
    #[serde(default)]
    repeat: Within<64, 1>,
}

pub(super) fn send_key(app: &App, params: SendKey) -> Result<Reply> {
    let SendKey { window_id, pane_id, key: name, modifiers, repeat: Within(repeat) } = params;
    let key = Key::named(&name, modifiers).ok_or_else(|| {
        ApiError::invalid_params(format!(
            "`{name}` is neither a named key nor a letter with control"
        ))
    })?;
    mutate(app, |workspace| {
        let at = workspace.place(window_id, pane_id)?;
        let emulator = workspace.pane(at).terminal.emulator.lock();
        let bytes = emulator.key_bytes(key, modifiers).repeat(repeat);
        let bytes_sent = bytes.len();
        emulator.write(bytes)?;
        Ok(json!({
            "window_id": at.window_id, "pane_id": pane_id,
            "key": name, "repeat": repeat, "bytes_sent": bytes_sent,
        }))
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Scroll {
    window_id: Option<u64>,
    pane_id: u64,
    /// Above 0 is up.
    lines: i16,
    #[serde(default)]
    column: u16,
    #[serde(default)]
    row: u16,
    #[serde(default)]
    application_only: bool,
}

pub(super) fn scroll(app: &App, params: Scroll) -> Result<Reply> {
    let Scroll { window_id, pane_id, lines, column, row, application_only } = params;
    let wheel = Wheel { is_up: lines > 0, column, row, is_application_only: application_only };
    mutate(app, |workspace| {
        let at = workspace.place(window_id, pane_id)?;
        let emulator = workspace.pane(at).terminal.emulator.lock();
        let outside = || ApiError::invalid_params("that cell is outside the pane");
        let step = emulator.wheel_bytes(wheel).ok_or_else(outside)?;
        emulator.write(step.repeat(lines.unsigned_abs().into()))?;
        Ok(json!({ "window_id": at.window_id, "pane_id": pane_id, "lines": lines }))
    })
}
