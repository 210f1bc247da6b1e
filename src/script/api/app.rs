//! An [`App`] as a whole: reaching it, raw requests, and finding its windows and panes.

use rhai::plugin::*;
use rhai::{Array, Map};
use serde_json::{Value, json};

use super::launching::shared_app;
use crate::data::{Problem, SkipReason};
use crate::nebula;
use crate::nebula::{
    DiscoveryError, Driver, ExternalInstance, FEATURES, FrameKind, METHODS, Reply,
};
use crate::script::call::Call;
use crate::script::case_state::Stop;
use crate::script::errors::thrown::{Fallible, problem_in};
use crate::script::handles::{App, Pane, Window, gone};
use crate::script::json;
use crate::support::json::items;
use crate::support::suggest::near_miss;

#[export_module]
pub(super) mod functions {
    /// The runtime under test. It is launched on first use and shared by the whole suite, unless
    /// the suite is `isolated()`. If it is not running when a case ends, it is started again for
    /// the next.
    #[rhai_fn(return_raw)]
    pub fn app(context: NativeCallContext) -> Fallible<App> {
        shared_app(&Call::of(&context)).map(App)
    }

    /// Connects to a running instance, given the config folder that holds its `runtime.port`.
    #[rhai_fn(return_raw)]
    pub fn connect(context: NativeCallContext, config_dir: &str) -> Fallible<App> {
        connected(ExternalInstance::in_folder(&Call::of(&context).path(config_dir)))
    }

    /// Connects to a running instance, given its loopback port and token.
    #[rhai_fn(name = "connect", return_raw)]
    pub fn connect_to_port(port: i64, token: &str) -> Fallible<App> {
        connected(
            format!("{port} {token}")
                .parse()
                .map(|endpoint| ExternalInstance { endpoint, config_dir: None }),
        )
    }

    /// Skips the case unless `app()` advertises this method or feature.
    #[rhai_fn(return_raw)]
    pub fn requires(context: NativeCallContext, method: &str) -> Fallible {
        let call = Call::of(&context);
        match advertises(&call, &shared_app(&call)?, method)? {
            true => Ok(()),
            false => Err(call.stop(Stop::Skip(SkipReason::NotAdvertised(method.to_owned())))),
        }
    }

    /// Sends one request, once, and returns its result. A refusal throws a map with the error's
    /// `code`, `message` and `details`.
    #[rhai_fn(return_raw)]
    pub fn request(
        context: NativeCallContext,
        app: App,
        method: &str,
        params: Map,
    ) -> Fallible<Dynamic> {
        json::to_dynamic_exact(&app.0.request(
            &Call::of(&context),
            method,
            &json::to_value(&params.into())?,
        )?)
    }

    /// The same, for a method without params.
    #[rhai_fn(name = "request", return_raw)]
    pub fn request_plain(context: NativeCallContext, app: App, method: &str) -> Fallible<Dynamic> {
        request(context, app, method, Map::new())
    }

    /// Like `request`, but a refusal does not throw. It returns `#{ ok: true, result }` or `#{ ok:
    /// false, error }`. A lost or malformed reply still throws.
    #[rhai_fn(return_raw)]
    pub fn try_request(
        context: NativeCallContext,
        app: App,
        method: &str,
        params: Map,
    ) -> Fallible<Map> {
        let (key, value) = match request(context, app, method, params) {
            Ok(result) => ("result", result),
            Err(error) => {
                let refusal = problem_in(&error)
                    .filter(|problem| problem.code.as_ref().is_some_and(|code| code.is_refusal()));
                let Problem { code, message, details, .. } = refusal.ok_or(error)?;
                (
                    "error",
                    json::to_dynamic(
                        &json!({ "code": code, "message": message, "details": details }),
                    ),
                )
            }
        };
        Ok(Map::from([("ok".into(), (key == "result").into()), (key.into(), value)]))
    }

    /// The same, for a method without params.
    #[rhai_fn(name = "try_request", return_raw)]
    pub fn try_request_plain(context: NativeCallContext, app: App, method: &str) -> Fallible<Map> {
        try_request(context, app, method, Map::new())
    }

    /// For testing the transport: sends a valid `runtime.describe` request with these envelope
    /// keys changed, or removed by `()`. Returns the whole reply, unchecked.
    #[rhai_fn(return_raw)]
    pub fn send_envelope(context: NativeCallContext, app: App, changes: Map) -> Fallible<Dynamic> {
        let (call, changes) = (Call::of(&context), json::to_value(&changes.into())?);
        app.0.guard_last_window(
            &call,
            changes["method"].as_str().unwrap_or_default(),
            &changes["params"],
        )?;
        let reply = app.0.exchange(
            &call,
            "(envelope)",
            &changes,
            |client, deadline| client.send_altered(&changes, deadline),
            Reply::json,
        )?;
        json::to_dynamic_exact(&app.0.filter(&call, FrameKind::RawReply, reply)?)
    }

    /// For testing the transport: sends the line as it is. Returns the whole reply, unchecked.
    #[rhai_fn(return_raw)]
    pub fn send_line(context: NativeCallContext, app: App, line: &str) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        let reply = app.0.exchange(
            &call,
            "(line)",
            &line.into(),
            |client, deadline| client.send_line(line, deadline),
            Reply::json,
        )?;
        json::to_dynamic_exact(&app.0.filter(&call, FrameKind::RawReply, reply)?)
    }

    /// The result of `runtime.describe`.
    #[rhai_fn(return_raw)]
    pub fn describe(context: NativeCallContext, app: App) -> Fallible<Dynamic> {
        request_plain(context, app, "runtime.describe")
    }

    /// The result of `runtime.snapshot`: every window, tab and pane.
    #[rhai_fn(return_raw)]
    pub fn snapshot(context: NativeCallContext, app: App) -> Fallible<Dynamic> {
        request_plain(context, app, "runtime.snapshot")
    }

    /// Whether the runtime advertises this method or feature.
    #[rhai_fn(return_raw)]
    pub fn supports(context: NativeCallContext, app: App, method: &str) -> Fallible<bool> {
        advertises(&Call::of(&context), &app.0, method)
    }

    /// The window that has the focus, or else the first.
    #[rhai_fn(return_raw)]
    pub fn window(context: NativeCallContext, app: App) -> Fallible<Window> {
        let snapshot = app.0.snapshot(&Call::of(&context))?;
        Ok(Window::new(&app.0, snapshot.current_window().ok_or_else(|| gone("a window"))?.id))
    }

    /// Every window.
    #[rhai_fn(return_raw)]
    pub fn windows(context: NativeCallContext, app: App) -> Fallible<Array> {
        let snapshot = app.0.snapshot(&Call::of(&context))?;
        Ok(snapshot
            .windows
            .iter()
            .map(|state| Dynamic::from(Window::new(&app.0, state.id)))
            .collect())
    }

    /// Opens a window and returns it.
    #[rhai_fn(return_raw)]
    pub fn new_window(context: NativeCallContext, app: App) -> Fallible<Window> {
        let reply = app.0.request(&Call::of(&context), "window.create", &json!({}))?;
        Ok(Window::new(&app.0, nebula::id(&reply["action"]["window_id"])?))
    }

    /// The focused pane of `app.window()`.
    #[rhai_fn(return_raw)]
    pub fn pane(context: NativeCallContext, app: App) -> Fallible<Pane> {
        let snapshot = app.0.snapshot(&Call::of(&context))?;
        let state = snapshot.current_window().ok_or_else(|| gone("a window"))?;
        Ok(Window::new(&app.0, state.id).current_pane(state)?)
    }

    /// The pane with this id.
    #[rhai_fn(name = "pane", return_raw)]
    pub fn pane_by_id(context: NativeCallContext, app: App, id: i64) -> Fallible<Pane> {
        let found = Pane::all(&app.0, &app.0.snapshot(&Call::of(&context))?)
            .into_iter()
            .find(|pane| pane.id == id);
        Ok(found.ok_or_else(|| gone(format!("pane {id}")))?)
    }

    /// Every pane of every window.
    #[rhai_fn(return_raw)]
    pub fn panes(context: NativeCallContext, app: App) -> Fallible<Array> {
        Ok(Pane::all(&app.0, &app.0.snapshot(&Call::of(&context))?)
            .into_iter()
            .map(Dynamic::from)
            .collect())
    }
}

fn connected(live: Result<ExternalInstance, DiscoveryError>) -> Fallible<App> {
    Ok(App(Driver::connect(live?)))
}

fn advertises(call: &Call, app: &Driver, name: &str) -> Fallible<bool> {
    let description = app.request(call, "runtime.describe", &json!({}))?;
    let advertised = items(&description["capabilities"]).chain(items(&description["features"]));
    let advertised: Vec<_> = advertised.filter_map(Value::as_str).collect();
    if let Some(meant) = near_miss(name, &[&advertised[..], METHODS, FEATURES].concat()) {
        let problem = Problem::mistake(format!("no known runtime advertises `{name}`"));
        return Err(problem.help(format!("did you mean `{meant}`?")).into());
    }
    Ok(advertised.contains(&name))
}
