//! [`App`]: a runtime as a whole, its raw requests and its process.

use std::fmt;
use std::rc::Rc;

use rhai::plugin::*;
use rhai::{Array, Map};
use serde_json::{Value, json};

use super::faults::{Frame, between_launches, filter};
use super::pane::Pane;
use super::verdicts::{duration, skipping};
use super::window::{Window, gone};
use crate::nebula::{DiscoveryError, Live, Reply};
use crate::script::problem::{Fallible, Problem};
use crate::script::runtime::Runtime;
use crate::script::session::Call;
use crate::script::{json, refusals};
use crate::support::json::items;

#[derive(Clone)]
pub(crate) struct App(pub(super) Runtime);

impl fmt::Display for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("app")
    }
}

#[export_module]
pub(super) mod functions {
    /// The runtime under test. It is launched on first use, and the whole suite shares it.
    #[rhai_fn(return_raw)]
    pub fn app(context: NativeCallContext) -> Fallible<App> {
        Runtime::shared(&Call::of(&context).session).map(App)
    }

    /// Any running instance, by the config folder that holds its `runtime.port`.
    #[rhai_fn(return_raw)]
    pub fn connect(context: NativeCallContext, config_dir: &str) -> Fallible<App> {
        connected(Live::in_folder(&Call::of(&context).path(config_dir)))
    }

    /// Any running instance, by its loopback port and token.
    #[rhai_fn(name = "connect", return_raw)]
    pub fn connect_to_port(port: i64, token: &str) -> Fallible<App> {
        connected(
            format!("{port} {token}").parse().map(|endpoint| Live { endpoint, config_dir: None }),
        )
    }

    /// Skips the case unless `app()` advertises this method or feature.
    #[rhai_fn(return_raw)]
    pub fn requires(context: NativeCallContext, method: &str) -> Fallible {
        let call = Call::of(&context);
        match advertises(&call, &Runtime::shared(&call.session)?, method)? {
            true => Ok(()),
            false => Err(skipping(&call, format!("the runtime does not advertise {method}"))),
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
        app.0.request(&Call::of(&context), method, &json::to_value(&params.into())?)
    }

    /// The same, for a method without params.
    #[rhai_fn(name = "request", return_raw)]
    pub fn request_plain(context: NativeCallContext, app: App, method: &str) -> Fallible<Dynamic> {
        request(context, app, method, Map::new())
    }

    /// Like `request`, but a refusal is a value: it returns `#{ ok: true, result }` or
    /// `#{ ok: false, error }`. A lost or malformed reply still throws.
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
                let refusal = Problem::thrown(&error)
                    .filter(|problem| problem.code.as_deref().is_some_and(refusals::is_refusal));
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
        app.0.protect(&call, changes["method"].as_str().unwrap_or_default(), &changes["params"])?;
        let reply = app.0.traced(
            &call,
            "(envelope)",
            &changes,
            |client, deadline| client.send_altered(&changes, deadline),
            Reply::json,
        )?;
        filter(&call, Frame::RawReply, reply)
    }

    /// For testing the transport: sends the line as it is. Returns the whole reply, unchecked.
    #[rhai_fn(return_raw)]
    pub fn send_line(context: NativeCallContext, app: App, line: &str) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        let reply = app.0.traced(
            &call,
            "(line)",
            &line.into(),
            |client, deadline| client.send_line(line, deadline),
            Reply::json,
        )?;
        filter(&call, Frame::RawReply, reply)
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
        Ok(Window::current(&Call::of(&context), &app.0)?.0)
    }

    /// Every window.
    #[rhai_fn(return_raw)]
    pub fn windows(context: NativeCallContext, app: App) -> Fallible<Array> {
        let snapshot = app.0.snapshot(&Call::of(&context))?;
        items(&snapshot["windows"])
            .map(|state| Window::at(&app.0, &state["id"]).map(Dynamic::from))
            .collect()
    }

    /// Opens a window and returns it.
    #[rhai_fn(return_raw)]
    pub fn new_window(context: NativeCallContext, app: App) -> Fallible<Window> {
        let reply = app.0.query(&Call::of(&context), "window.create", &json!({}))?;
        Window::at(&app.0, &reply["action"]["window_id"])
    }

    /// The focused pane of `app.window()`.
    #[rhai_fn(return_raw)]
    pub fn pane(context: NativeCallContext, app: App) -> Fallible<Pane> {
        let (window, state) = Window::current(&Call::of(&context), &app.0)?;
        window.pane_in(&state)
    }

    /// The pane with this id.
    #[rhai_fn(name = "pane", return_raw)]
    pub fn pane_by_id(context: NativeCallContext, app: App, id: i64) -> Fallible<Pane> {
        let found = Pane::all(&Call::of(&context), &app.0)?.into_iter().find(|pane| pane.id == id);
        found.ok_or_else(|| gone(format!("pane {id}")))
    }

    /// Every pane of every window.
    #[rhai_fn(return_raw)]
    pub fn panes(context: NativeCallContext, app: App) -> Fallible<Array> {
        Ok(Pane::all(&Call::of(&context), &app.0)?.into_iter().map(Dynamic::from).collect())
    }

    /// Kills the app and all that it started, then starts it cold on the same config folder and
    /// waits until it is ready. Ids begin again, so ask for windows and panes afresh.
    #[rhai_fn(return_raw)]
    pub fn restart(context: NativeCallContext, app: App) -> Fallible {
        let call = Call::of(&context);
        app.0.instance("restart")?.kill();
        between_launches(&call)?;
        Ok(app.0.instance("restart")?.start_again(&call.deadline())?)
    }

    /// Kills the app and all that it started, giving it no chance to save.
    #[rhai_fn(return_raw)]
    pub fn kill(app: App) -> Fallible {
        app.0.instance("kill").map(|mut instance| instance.kill())
    }

    /// Waits for the app's process to end, and returns its exit code.
    #[rhai_fn(return_raw)]
    pub fn wait_for_exit(context: NativeCallContext, app: App, seconds: Dynamic) -> Fallible<i64> {
        let call = Call::of(&context);
        let mut instance = app.0.instance("wait for the end of")?;
        let exit = call.waiting(duration(&seconds)?, |patience| {
            instance.wait_for_exit(patience, &call.deadline())
        })?;
        let running = || {
            Problem::new("the app did not exit")
                .compared(format!("an exit within {seconds} s"), "still running")
        };
        Ok(exit
            .ok_or_else(|| running().help("launch-N.log in the artifacts folder has its output"))?
            .code()
            .into())
    }

    /// Fails unless this run launched the app. A case that will restart it starts with this, so
    /// that under `--attach` it stops before it has changed anything.
    #[rhai_fn(return_raw)]
    pub fn expect_launched(app: App) -> Fallible {
        app.0.instance("restart or close").map(drop)
    }

    /// The folder with the app's settings, `runtime.port` and `session.json`.
    #[rhai_fn(get = "config_dir", pure, return_raw)]
    pub fn config_dir(app: &mut App) -> Fallible<String> {
        let unknown = || {
            Problem::misuse("this instance was found by its port, so its config folder is unknown")
        };
        let folder = app
            .0
            .config_dir()
            .ok_or_else(|| unknown().help("name the folder: --attach CONFIG_DIR"))?;
        Ok(std::path::absolute(&folder).unwrap_or(folder).display().to_string())
    }

    /// The empty folder that a launched app starts in; `()` for any other instance.
    #[rhai_fn(get = "work_dir", pure)]
    pub fn work_dir(app: &mut App) -> Dynamic {
        app.0
            .launched()
            .map_or(Dynamic::UNIT, |instance| instance.work_dir().display().to_string().into())
    }

    /// How long the latest launch took to get ready; `()` for any other instance.
    #[rhai_fn(get = "startup_ms", pure)]
    pub fn startup_ms(app: &mut App) -> Dynamic {
        app.0
            .launched()
            .map_or(Dynamic::UNIT, |instance| (instance.startup.as_millis() as i64).into())
    }
}

fn connected(live: Result<Live, DiscoveryError>) -> Fallible<App> {
    let live = live.map_err(|error| {
        Problem::new(error).help("a running Nebula keeps runtime.port in its config folder")
    })?;
    Ok(App(Runtime::Connected(Rc::new(live))))
}

fn advertises(call: &Call, runtime: &Runtime, name: &str) -> Fallible<bool> {
    let description: Value = runtime.query(call, "runtime.describe", &json!({}))?;
    Ok(items(&description["capabilities"])
        .chain(items(&description["features"]))
        .any(|known| known == name))
}
