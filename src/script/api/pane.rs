//! What scripts do with a [`Pane`]: layout, input and reading.

use rhai::plugin::*;
use rhai::{Array, Map};
use serde_json::{Value, json};

use crate::data::{ErrorCode, Problem};
use crate::nebula;
use crate::nebula::RuntimeSnapshot;
use crate::script::call::Call;
use crate::script::errors::thrown::{Fallible, code_of, with_help_for};
use crate::script::handles::{Pane, Tab, Window};
use crate::script::json;
use crate::script::limits::WAIT_TIMEOUT;
use crate::support::deadline::Backoff;

const MAX_KEY_REPEAT: i64 = 64;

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
        let state = pane.window.state(&Call::of(&context))?;
        Ok(Tab::at(&pane.window, &state, Tab::holding(&pane).index_in(&state)?))
    }

    /// The pane as a fresh snapshot shows it: `cwd`, `task_state` and so on.
    #[rhai_fn(return_raw)]
    pub fn state(context: NativeCallContext, pane: Pane) -> Fallible<Dynamic> {
        json::to_dynamic_exact(&pane.state_in(&snapshot(&Call::of(&context), &pane)?)?)
    }

    /// The pane as this snapshot shows it, such as the one in a reply or from `wait`.
    #[rhai_fn(return_raw)]
    pub fn state_in(pane: Pane, snapshot: Map) -> Fallible<Dynamic> {
        json::to_dynamic_exact(
            &pane.state_in(&RuntimeSnapshot::read(json::to_value(&snapshot.into())?)?)?,
        )
    }

    /// Whether the pane is still in the snapshot.
    #[rhai_fn(return_raw)]
    pub fn is_open(context: NativeCallContext, pane: Pane) -> Fallible<bool> {
        Ok(pane.state_in(&snapshot(&Call::of(&context), &pane)?).is_ok())
    }

    /// Like `app.request`, with `window_id` and `pane_id` filled in.
    #[rhai_fn(return_raw)]
    pub fn request(
        context: NativeCallContext,
        pane: Pane,
        method: &str,
        params: Map,
    ) -> Fallible<Dynamic> {
        ask(&context, &pane, method, json::to_value(&params.into())?)
    }

    /// Splits the pane `"left_right"` or `"top_bottom"`, and returns the new pane.
    #[rhai_fn(return_raw)]
    pub fn split(context: NativeCallContext, pane: Pane, direction: &str) -> Fallible<Pane> {
        let help = "the directions are \"left_right\" and \"top_bottom\"";
        let reply = pane
            .request(&Call::of(&context), "pane.split", json!({ "direction": direction }))
            .map_err(|error| with_help_for(ErrorCode::InvalidParams, help, error))?;
        Ok(pane.window.pane(nebula::id(&reply["action"]["pane_id"])?))
    }

    /// Sets the pane's share of its split, from 0.05 to 0.95.
    #[rhai_fn(return_raw)]
    pub fn resize(context: NativeCallContext, pane: Pane, ratio: f64) -> Fallible<Dynamic> {
        ask(&context, &pane, "pane.resize", json!({ "ratio": ratio }))
    }

    /// Lets the pane fill its tab, or puts it back.
    #[rhai_fn(return_raw)]
    pub fn zoom(context: NativeCallContext, pane: Pane, zoomed: bool) -> Fallible<Dynamic> {
        ask(&context, &pane, "pane.zoom", json!({ "zoomed": zoomed }))
    }

    /// Gives the pane the focus, and makes its tab the active one.
    #[rhai_fn(return_raw)]
    pub fn focus(context: NativeCallContext, pane: Pane) -> Fallible<Dynamic> {
        ask(&context, &pane, "window.focus", json!({}))
    }

    /// Closes the pane. A busy one refuses with `confirmation_required`.
    #[rhai_fn(return_raw)]
    pub fn close(context: NativeCallContext, pane: Pane) -> Fallible<Dynamic> {
        ask(&context, &pane, "pane.close", json!({}))
    }

    /// Types one line and submits it. It first waits for the runtime to deliver any pending Enter.
    #[rhai_fn(return_raw)]
    pub fn prompt(context: NativeCallContext, pane: Pane, line: &str) -> Fallible<Dynamic> {
        json::to_dynamic_exact(&input(
            &context,
            &pane,
            "pane.prompt",
            json!({ "text": line, "submit": true }),
        )?)
    }

    /// Types text without submitting it.
    #[rhai_fn(return_raw)]
    pub fn type_text(context: NativeCallContext, pane: Pane, text: &str) -> Fallible<Dynamic> {
        ask(&context, &pane, "pane.prompt", json!({ "text": text, "submit": false }))
    }

    /// Pastes text without submitting it. It first waits for the runtime to deliver any pending
    /// Enter. It is refused with `unsafe_input_mode` while the program has bracketed paste off.
    #[rhai_fn(return_raw)]
    pub fn paste(context: NativeCallContext, pane: Pane, text: &str) -> Fallible<Dynamic> {
        json::to_dynamic_exact(&input(
            &context,
            &pane,
            "pane.paste",
            json!({ "text": text, "submit": false }),
        )?)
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
            let reply = ask(&context, &pane, "pane.send_key", params)?;
            if left <= MAX_KEY_REPEAT {
                return Ok(reply);
            }
            left -= MAX_KEY_REPEAT;
        }
    }

    /// The text of the bottom 120 rows, with wrapped rows joined. What was typed is in it too.
    #[rhai_fn(return_raw)]
    pub fn text(context: NativeCallContext, pane: Pane) -> Fallible<String> {
        read_text(&Call::of(&context), &pane)
    }

    /// The result of `pane.read` for this many rows from the bottom, up to 2000.
    #[rhai_fn(return_raw)]
    pub fn read(context: NativeCallContext, pane: Pane, rows: i64) -> Fallible<Dynamic> {
        ask(&context, &pane, "pane.read", json!({ "lines": rows }))
    }

    /// The result of `pane.procs`: `root_pid` and `processes`.
    #[rhai_fn(return_raw)]
    pub fn procs(context: NativeCallContext, pane: Pane) -> Fallible<Dynamic> {
        ask(&context, &pane, "pane.procs", json!({}))
    }

    /// Runs a command in the pane's shell with `pane.run`, and returns the outcome: `state`,
    /// `exit_code` and so on. It needs shell integration.
    #[rhai_fn(return_raw)]
    pub fn run(context: NativeCallContext, pane: Pane, command: &str) -> Fallible<Dynamic> {
        json::to_dynamic_exact(
            &input(&context, &pane, "pane.run", json!({ "command": command }))?["run"],
        )
    }

    /// Runs a program beside the pane with `pane.exec`: no shell, no terminal, the pane's folder.
    #[rhai_fn(return_raw)]
    pub fn exec(context: NativeCallContext, pane: Pane, argv: Array) -> Fallible<Dynamic> {
        ask(&context, &pane, "pane.exec", json!({ "argv": json::to_value(&argv.into())? }))
    }

    /// Waits up to 10 s for a `task_state`, or `"settled"`, and returns the snapshot that had it.
    #[rhai_fn(return_raw)]
    pub fn wait(context: NativeCallContext, pane: Pane, state: &str) -> Fallible<Dynamic> {
        wait_for_state(&context, &pane, json!({ "state": state }))
    }

    /// The same, counting only a change that comes after this `state_change_seq`.
    #[rhai_fn(name = "wait", return_raw)]
    pub fn wait_after(
        context: NativeCallContext,
        pane: Pane,
        state: &str,
        after_seq: i64,
    ) -> Fallible<Dynamic> {
        let help = format!(
            "{after_seq} is not a time limit: only a change after that `state_change_seq` counts; to wait longer, \
             use `pane.request(\"pane.wait\", #{{ state: …, timeout_ms: … }})`"
        );
        wait_for_state(&context, &pane, json!({ "state": state, "after_seq": after_seq }))
            .map_err(|error| with_help_for(ErrorCode::Timeout, &help, error))
    }
}

fn ask(context: &NativeCallContext, pane: &Pane, method: &str, params: Value) -> Fallible<Dynamic> {
    json::to_dynamic_exact(&pane.request(&Call::of(context), method, params)?)
}

pub(super) fn read_text(call: &Call, pane: &Pane) -> Fallible<String> {
    let read = pane.request(call, "pane.read", json!({}))?;
    let no_text = || {
        Problem::breakdown("the reply to pane.read has no `text`")
            .code(ErrorCode::MalformedReply)
            .help("the trace has the whole reply")
    };
    Ok(read["text"].as_str().ok_or_else(no_text)?.to_owned())
}

fn snapshot(call: &Call, pane: &Pane) -> Fallible<RuntimeSnapshot> {
    pane.window.same_launch(call)?.snapshot(call)
}

/// Sends input. It retries only on `input_in_progress`, which guarantees that nothing was written.
pub(super) fn input(
    context: &NativeCallContext,
    pane: &Pane,
    method: &str,
    params: Value,
) -> Fallible<Value> {
    let (call, backoff) = (Call::of(context), Backoff::new(WAIT_TIMEOUT));
    loop {
        match pane.request(&call, method, params.clone()) {
            Err(error)
                if code_of(&error) == Some(ErrorCode::InputInProgress)
                    && backoff.pause(&call.deadline())? => {}
            other => return other,
        }
    }
}

fn wait_for_state(
    context: &NativeCallContext,
    pane: &Pane,
    mut params: Value,
) -> Fallible<Dynamic> {
    params["timeout_ms"] = (WAIT_TIMEOUT.as_millis() as u64).into();
    ask(context, pane, "pane.wait", params)
}
