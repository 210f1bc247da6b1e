//! The [`Pane`] handle: layout, input and reading.

use std::fmt;

use rhai::plugin::*;
use rhai::{Array, Map};
use serde_json::{Value, json};

use super::verdicts::DEFAULT_PATIENCE;
use super::window::{Tab, Window, gone, id};
use crate::script::json;
use crate::script::problem::{Fallible, Problem};
use crate::script::runtime::Runtime;
use crate::script::session::Call;
use crate::support::deadline::Backoff;
use crate::support::json::items;

const MAX_KEY_REPEAT: i64 = 64;

#[derive(Clone)]
pub(crate) struct Pane {
    pub(super) window: Window,
    pub(super) id: i64,
}

impl fmt::Display for Pane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "pane {}", self.id)
    }
}

#[export_module]
pub(super) mod functions {
    /// The pane's id.
    #[rhai_fn(get = "id", pure)]
    pub fn pane_id(pane: &mut Pane) -> i64 {
        pane.id
    }

    /// The window that the pane is in.
    pub fn window(pane: Pane) -> Window {
        pane.window
    }

    /// The tab that the pane is in.
    #[rhai_fn(return_raw)]
    pub fn tab(context: NativeCallContext, pane: Pane) -> Fallible<Tab> {
        Ok(Tab::around(&Call::of(&context), &pane)?.0)
    }

    /// The pane as a fresh snapshot shows it: `cwd`, `task_state` and so on.
    #[rhai_fn(return_raw)]
    pub fn state(context: NativeCallContext, pane: Pane) -> Fallible<Dynamic> {
        let (_, tab) = Tab::around(&Call::of(&context), &pane)?;
        Ok(json::to_dynamic(&items(&tab["panes"]).find(|state| state["id"] == pane.id)))
    }

    /// The pane as this snapshot shows it, such as the one in a reply or from `wait`.
    #[rhai_fn(return_raw)]
    pub fn state_in(pane: Pane, snapshot: Map) -> Fallible<Dynamic> {
        let snapshot = json::to_value(&snapshot.into())?;
        let state = items(&snapshot["windows"])
            .filter(|window| window["id"] == pane.window.id)
            .flat_map(|window| items(&window["tabs"]))
            .flat_map(|tab| items(&tab["panes"]))
            .find(|state| state["id"] == pane.id);
        Ok(json::to_dynamic(state.ok_or_else(|| gone(&pane))?))
    }

    /// Whether the pane is still in the snapshot.
    #[rhai_fn(return_raw)]
    pub fn is_open(context: NativeCallContext, pane: Pane) -> Fallible<bool> {
        let panes = Pane::all(&Call::of(&context), &pane.window.runtime)?;
        Ok(panes.iter().any(|open| (open.window.id, open.id) == (pane.window.id, pane.id)))
    }

    /// Like `app.request`, with `window_id` and `pane_id` filled in.
    #[rhai_fn(return_raw)]
    pub fn request(
        context: NativeCallContext,
        pane: Pane,
        method: &str,
        params: Map,
    ) -> Fallible<Dynamic> {
        pane.request(&Call::of(&context), method, json::to_value(&params.into())?)
    }

    /// Splits the pane `"left_right"` or `"top_bottom"`, and returns the new pane.
    #[rhai_fn(return_raw)]
    pub fn split(context: NativeCallContext, pane: Pane, direction: &str) -> Fallible<Pane> {
        let reply =
            pane.request(&Call::of(&context), "pane.split", json!({ "direction": direction }))?;
        Pane::at(&pane.window, &json::to_value(&reply)?["action"]["pane_id"])
    }

    /// Sets the pane's share of its split, from 0.05 to 0.95. The PTY follows a little later.
    #[rhai_fn(return_raw)]
    pub fn resize(context: NativeCallContext, pane: Pane, ratio: f64) -> Fallible<Dynamic> {
        pane.request(&Call::of(&context), "pane.resize", json!({ "ratio": ratio }))
    }

    /// Lets the pane fill its tab, or puts it back.
    #[rhai_fn(return_raw)]
    pub fn zoom(context: NativeCallContext, pane: Pane, zoomed: bool) -> Fallible<Dynamic> {
        pane.request(&Call::of(&context), "pane.zoom", json!({ "zoomed": zoomed }))
    }

    /// Gives the pane the focus, and makes its tab the active one.
    #[rhai_fn(return_raw)]
    pub fn focus(context: NativeCallContext, pane: Pane) -> Fallible<Dynamic> {
        pane.request(&Call::of(&context), "window.focus", json!({}))
    }

    /// Closes the pane. A busy one refuses with `confirmation_required`.
    #[rhai_fn(return_raw)]
    pub fn close(context: NativeCallContext, pane: Pane) -> Fallible<Dynamic> {
        pane.request(&Call::of(&context), "pane.close", json!({}))
    }

    /// Types one line and submits it, after waiting for any Enter that is still held back.
    #[rhai_fn(return_raw)]
    pub fn prompt(context: NativeCallContext, pane: Pane, line: &str) -> Fallible<Dynamic> {
        pane.input(&Call::of(&context), "pane.prompt", json!({ "text": line, "submit": true }))
    }

    /// Types text without submitting it.
    #[rhai_fn(return_raw)]
    pub fn type_text(context: NativeCallContext, pane: Pane, text: &str) -> Fallible<Dynamic> {
        pane.request(&Call::of(&context), "pane.prompt", json!({ "text": text, "submit": false }))
    }

    /// Pastes text without submitting it, after waiting for any Enter that is still held back.
    /// Refused with `unsafe_input_mode` while the program has bracketed paste off.
    #[rhai_fn(return_raw)]
    pub fn paste(context: NativeCallContext, pane: Pane, text: &str) -> Fallible<Dynamic> {
        pane.input(&Call::of(&context), "pane.paste", json!({ "text": text, "submit": false }))
    }

    /// Presses a key, such as `"enter"`, `"up"`, `"control+c"` or `"shift+tab"`.
    #[rhai_fn(return_raw)]
    pub fn press(context: NativeCallContext, pane: Pane, keys: &str) -> Fallible<Dynamic> {
        press_repeatedly(context, pane, keys, 1)
    }

    /// The same, any number of times.
    #[rhai_fn(name = "press", return_raw)]
    pub fn press_repeatedly(
        context: NativeCallContext,
        pane: Pane,
        keys: &str,
        times: i64,
    ) -> Fallible<Dynamic> {
        let keys = keys.to_lowercase().replace("ctrl+", "control+");
        let mut modifiers: Vec<&str> = keys.split('+').collect();
        let key = modifiers.pop();
        let modifiers: Value = modifiers.into_iter().map(|modifier| (modifier, true)).collect();
        let mut left = times;
        loop {
            let params =
                json!({ "key": key, "modifiers": modifiers, "repeat": left.min(MAX_KEY_REPEAT) });
            let reply = pane.request(&Call::of(&context), "pane.send_key", params)?;
            if left <= MAX_KEY_REPEAT {
                return Ok(reply);
            }
            left -= MAX_KEY_REPEAT;
        }
    }

    /// The text of the bottom 120 rows. What was typed is in it too.
    #[rhai_fn(return_raw)]
    pub fn text(context: NativeCallContext, pane: Pane) -> Fallible<String> {
        let read = json::to_value(&pane.request(&Call::of(&context), "pane.read", json!({}))?)?;
        let no_text = || {
            Problem::misuse("the reply to pane.read has no `text`")
                .help("the trace has the whole reply")
        };
        Ok(read["text"].as_str().ok_or_else(no_text)?.to_owned())
    }

    /// The result of `pane.read` for this many rows from the bottom, up to 2000.
    #[rhai_fn(return_raw)]
    pub fn read(context: NativeCallContext, pane: Pane, rows: i64) -> Fallible<Dynamic> {
        pane.request(&Call::of(&context), "pane.read", json!({ "lines": rows }))
    }

    /// The result of `pane.procs`: `root_pid` and `processes`.
    #[rhai_fn(return_raw)]
    pub fn procs(context: NativeCallContext, pane: Pane) -> Fallible<Dynamic> {
        pane.request(&Call::of(&context), "pane.procs", json!({}))
    }

    /// Runs a command in the pane's shell with `pane.run`, and returns the outcome: `state`,
    /// `exit_code` and so on. It needs shell integration.
    #[rhai_fn(return_raw)]
    pub fn run(context: NativeCallContext, pane: Pane, command: &str) -> Fallible<Dynamic> {
        let reply = pane.input(&Call::of(&context), "pane.run", json!({ "command": command }))?;
        Ok(json::to_dynamic(&json::to_value(&reply)?["run"]))
    }

    /// Runs a program beside the pane with `pane.exec`: no shell, no terminal, the pane's folder.
    #[rhai_fn(return_raw)]
    pub fn exec(context: NativeCallContext, pane: Pane, argv: Array) -> Fallible<Dynamic> {
        pane.request(
            &Call::of(&context),
            "pane.exec",
            json!({ "argv": json::to_value(&argv.into())? }),
        )
    }

    /// Waits up to 10 s for a `task_state`, or `"settled"`, and returns the snapshot that had it.
    #[rhai_fn(return_raw)]
    pub fn wait(context: NativeCallContext, pane: Pane, state: &str) -> Fallible<Dynamic> {
        pane.wait(&Call::of(&context), json!({ "state": state }))
    }

    /// The same, counting only a change that comes after this `state_change_seq`.
    #[rhai_fn(name = "wait", return_raw)]
    pub fn wait_after(
        context: NativeCallContext,
        pane: Pane,
        state: &str,
        after_seq: i64,
    ) -> Fallible<Dynamic> {
        pane.wait(&Call::of(&context), json!({ "state": state, "after_seq": after_seq }))
    }
}

impl Pane {
    pub(super) fn at(window: &Window, pane_id: &Value) -> Fallible<Self> {
        Ok(Self { window: window.clone(), id: id(pane_id)? })
    }

    pub(super) fn all(call: &Call, runtime: &Runtime) -> Fallible<Vec<Self>> {
        let mut panes = Vec::new();
        for state in items(&runtime.snapshot(call)?["windows"]) {
            let window = Window::at(runtime, &state["id"])?;
            for pane in items(&state["tabs"]).flat_map(|tab| items(&tab["panes"])) {
                panes.push(Self::at(&window, &pane["id"])?);
            }
        }
        Ok(panes)
    }

    fn request(&self, call: &Call, method: &str, mut params: Value) -> Fallible<Dynamic> {
        params["pane_id"] = self.id.into();
        self.window.request(call, method, params)
    }

    /// Sends input again on `input_in_progress` alone, which says that nothing was written.
    fn input(&self, call: &Call, method: &str, params: Value) -> Fallible<Dynamic> {
        call.waiting(DEFAULT_PATIENCE, |patience| {
            let backoff = Backoff::new(patience);
            loop {
                match self.request(call, method, params.clone()) {
                    Err(error)
                        if Problem::has_code(&error, "input_in_progress")
                            && backoff.pause(&call.deadline())? => {}
                    other => return other,
                }
            }
        })
    }

    fn wait(&self, call: &Call, mut params: Value) -> Fallible<Dynamic> {
        call.waiting(DEFAULT_PATIENCE, |patience| {
            params["timeout_ms"] = (patience.as_millis() as u64).into();
            self.request(call, "pane.wait", params)
        })
    }
}
