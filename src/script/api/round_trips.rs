//! Ways to ask less often. Nebula answers once a tick, so a case costs as much as it has round trips.

use rhai::plugin::*;
use rhai::{Array, Map};
use serde_json::{Value, json};

use super::pane::input;
use crate::data::{ErrorCode, Problem};
use crate::nebula::{BatchRequest, RuntimeSnapshot, request_batch};
use crate::script::call::Call;
use crate::script::errors::thrown::{Fallible, Thrown, code_of};
use crate::script::handles::{App, Pane, Window, gone};
use crate::script::json;

#[export_module]
pub(super) mod functions {
    /// Sends requests at once, so that they share a tick, and returns their results in order. Each is
    /// `[handle, method]` or `[handle, method, params]`, where an app, window or pane fills in its
    /// ids. They may be carried out in any order. The first refusal throws, once all have ended.
    #[rhai_fn(return_raw)]
    pub fn together(context: NativeCallContext, requests: Array) -> Fallible<Array> {
        let call = Call::of(&context);
        let addressed = requests.iter().map(|request| address(&call, request));
        let (addressed, panes): (Vec<_>, Vec<_>) = addressed.collect::<Fallible<_>>()?;
        let results = request_batch(&call, &addressed)?.into_iter().zip(addressed).zip(panes);
        let results = results.map(|((result, BatchRequest { method, params, .. }), pane)| {
            match (result, pane) {
                (Err(error), Some(pane)) if code_of(&error) == Some(ErrorCode::InputInProgress) => {
                    json::exactly(&input(&context, &pane, &method, params)?)
                }
                (result, _) => json::exactly(&result?),
            }
        });
        results.collect()
    }

    /// The newest snapshot that any reply has carried, with no request unless there has been none.
    /// It lacks whatever has happened by itself since, such as a shell's exit.
    #[rhai_fn(return_raw)]
    pub fn last_snapshot(context: NativeCallContext, app: App) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        app.0.recover(&call)?;
        let known = app.0.cache().snapshot();
        json::exactly(&known.map_or_else(|| app.0.snapshot(&call).map(|fresh| fresh.json), Ok)?)
    }

    /// Like `app.pane()`, by this snapshot.
    #[rhai_fn(return_raw)]
    pub fn pane_in(app: App, snapshot: Map) -> Fallible<Pane> {
        let snapshot = RuntimeSnapshot::read(json::to_value(&snapshot.into())?)?;
        let state = snapshot.current_window().ok_or_else(|| gone("a window"))?;
        Ok(Window::new(&app.0, state.id).current_pane(state)?)
    }

    /// Like `app.panes()`, by this snapshot.
    #[rhai_fn(return_raw)]
    pub fn panes_in(app: App, snapshot: Map) -> Fallible<Array> {
        let snapshot = RuntimeSnapshot::read(json::to_value(&snapshot.into())?)?;
        Ok(Pane::all(&app.0, &snapshot).into_iter().map(Dynamic::from).collect())
    }

    /// Keeps a value about the pane, for this case and later ones, until the app starts again.
    #[rhai_fn(name = "note", return_raw)]
    pub fn keep_note(
        context: NativeCallContext,
        pane: Pane,
        key: &str,
        value: Dynamic,
    ) -> Fallible {
        let mut cache = pane.window.same_launch(&Call::of(&context))?.cache();
        cache.notes.insert((pane.window.id, pane.id, key.to_owned()), Box::new(value.flatten()));
        Ok(())
    }

    /// The value kept about the pane under this key, or `()`.
    #[rhai_fn(return_raw)]
    pub fn note(context: NativeCallContext, pane: Pane, key: &str) -> Fallible<Dynamic> {
        let cache = pane.window.same_launch(&Call::of(&context))?.cache();
        let note = cache.notes.get(&(pane.window.id, pane.id, key.to_owned()));
        Ok(note.and_then(|note| note.downcast_ref().cloned()).unwrap_or_default())
    }
}

/// One item of `together`, and the pane that it is for, if any.
fn address(call: &Call, request: &Dynamic) -> Fallible<(BatchRequest, Option<Pane>)> {
    let misshapen = || -> Thrown {
        let problem = Problem::mistake(format!("`together` cannot send {request:?}"));
        problem.help(r#"write each request like [pane, "pane.read", #{ lines: 10 }], with an app, a window or a pane"#).into()
    };
    let parts = request.flatten_clone().try_cast::<Array>().ok_or_else(misshapen)?;
    let (handle, method, mut params): (_, _, Value) = match parts.as_slice() {
        [handle, method] => (handle, method, json!({})),
        [handle, method, params] if params.is_map() => (handle, method, json::to_value(params)?),
        _ => return Err(misshapen()),
    };
    let method = method.flatten_clone().into_string().map_err(|_| misshapen())?;
    let pane = handle.flatten_clone().try_cast::<Pane>();
    if let Some(pane) = &pane {
        params["pane_id"] = pane.id.into();
    }
    let window =
        pane.as_ref().map(|pane| pane.window.clone()).or_else(|| handle.flatten_clone().try_cast());
    let to = match window {
        Some(window) => {
            params["window_id"] = window.id.into();
            window.same_launch(call)?.clone()
        }
        None => handle.flatten_clone().try_cast::<App>().ok_or_else(misshapen)?.0,
    };
    to.recover(call)?;
    Ok((BatchRequest { to, method, params }, pane))
}
