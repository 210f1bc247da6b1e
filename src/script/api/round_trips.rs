//! Ways to make fewer round trips. Some Nebula builds answer once per tick, which makes each one
//! slow.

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
    /// Sends several requests at the same time, and returns their results in order. Write each as
    /// `[handle, method]` or `[handle, method, params]`, where the handle is an app, window or
    /// pane. The runtime may carry them out in any order. If any is refused, the first refusal is
    /// thrown after all have finished.
    #[rhai_fn(return_raw)]
    pub fn together(context: NativeCallContext, requests: Array) -> Fallible<Array> {
        let call = Call::of(&context);
        let addressed = requests.iter().map(|request| address(&call, request));
        let (addressed, panes): (Vec<_>, Vec<_>) = addressed.collect::<Fallible<_>>()?;
        let results = request_batch(&call, &addressed)?.into_iter().zip(addressed).zip(panes);
        let results = results.map(|((result, BatchRequest { method, params, .. }), pane)| {
            match (result, pane) {
                (Err(error), Some(pane)) if code_of(&error) == Some(ErrorCode::InputInProgress) => {
                    json::to_dynamic_exact(&input(&context, &pane, &method, params)?)
                }
                (result, _) => json::to_dynamic_exact(&result?),
            }
        });
        results.collect()
    }

    /// The newest runtime snapshot seen in any reply. It sends a request only if there is none yet,
    /// so it can miss later changes, such as a shell's exit.
    #[rhai_fn(return_raw)]
    pub fn last_snapshot(context: NativeCallContext, app: App) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        app.0.recover(&call)?;
        let known = app.0.cache().snapshot();
        json::to_dynamic_exact(
            &known.map_or_else(|| app.0.snapshot(&call).map(|fresh| fresh.json), Ok)?,
        )
    }

    /// Like `app.pane()`, but uses this runtime snapshot instead of sending a request.
    #[rhai_fn(return_raw)]
    pub fn pane_in(app: App, snapshot: Map) -> Fallible<Pane> {
        let snapshot = RuntimeSnapshot::read(json::to_value(&snapshot.into())?)?;
        let state = snapshot.current_window().ok_or_else(|| gone("a window"))?;
        Ok(Window::new(&app.0, state.id).current_pane(state)?)
    }

    /// Like `app.panes()`, but uses this runtime snapshot instead of sending a request.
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
    let wrong_form = || -> Thrown {
        let problem = Problem::mistake(format!("`together` cannot send {request:?}"));
        problem.help(r#"write each request like [pane, "pane.read", #{ lines: 10 }], with an app, a window or a pane"#).into()
    };
    let parts = request.flatten_clone().try_cast::<Array>().ok_or_else(wrong_form)?;
    let (handle, method, mut params): (_, _, Value) = match parts.as_slice() {
        [handle, method] => (handle, method, json!({})),
        [handle, method, params] if params.is_map() => (handle, method, json::to_value(params)?),
        _ => return Err(wrong_form()),
    };
    let method = method.flatten_clone().into_string().map_err(|_| wrong_form())?;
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
        None => handle.flatten_clone().try_cast::<App>().ok_or_else(wrong_form)?.0,
    };
    to.recover(call)?;
    Ok((BatchRequest { to, method, params }, pane))
}
