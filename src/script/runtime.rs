//! A [`Runtime`]: an instance as scripts see it, with every request traced and open to faults.

use std::cell::{RefCell, RefMut};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use rhai::{Dynamic, Map};
use serde_json::{Value, json};

use super::activity::{Activity, Exchange};
use super::api::intercept;
use super::problem::{Fallible, Problem, Thrown};
use super::refusals::{self, CONNECTION_CLOSED, REPLY_LOST};
use super::session::{Call, Session};
use super::{Screen, json};
use crate::Deadline;
use crate::nebula::{Client, ClientError, Instance, Launch, Live, Reply, is_read_only};

const REMEMBERED_REPLIES: usize = 8;

/// What `app()` stands for.
#[derive(Clone)]
pub(crate) enum Target {
    Launch(Launch),
    Attach(Live),
}

impl Target {
    pub(crate) fn label(&self) -> String {
        match self {
            Self::Launch(launch) => launch.executable.label.clone(),
            Self::Attach(live) => format!("the live instance on port {}", live.endpoint.port),
        }
    }
}

#[derive(Clone)]
pub(super) enum Runtime {
    /// `None` once its host has gone.
    Launched(Rc<RefCell<Option<Instance>>>),
    /// Somebody's own terminal, which must never be ended.
    Attached(Rc<Live>),
    /// One that the script named itself.
    Connected(Rc<Live>),
}

impl Runtime {
    /// The suite's runtime, launched on first use.
    pub(super) fn shared(session: &Session) -> Fallible<Self> {
        session.script.borrow_mut().used_app = true;
        if let Some(known) = session.runtime.borrow().clone() {
            return known.map_err(Thrown::from);
        }
        let target = &session.settings.target;
        session.emit(&Activity::Target { role: "runtime", name: &target.label() });
        let started = match target {
            Target::Attach(live) => Ok(Self::Attached(Rc::new(live.clone()))),
            Target::Launch(launch) => Instance::start(launch, &session.deadline())
                .map(|instance| Self::Launched(Rc::new(Some(instance).into())))
                .map_err(Thrown::from),
        };
        // An app that would not start is not tried again, but one that ran out of script time is.
        session.runtime.replace(match &started {
            Ok(runtime) => Some(Ok(runtime.clone())),
            Err(error) => Problem::thrown(error).map(Err),
        });
        started
    }

    /// The launched instance; `action` says what needs one.
    pub(super) fn instance(&self, action: &str) -> Fallible<RefMut<'_, Instance>> {
        self.launched().ok_or_else(|| not_ours(action))
    }

    pub(super) fn launched(&self) -> Option<RefMut<'_, Instance>> {
        let Self::Launched(instance) = self else { return None };
        RefMut::filter_map(instance.borrow_mut(), Option::as_mut).ok()
    }

    pub(super) fn shut_down(&self) {
        if let Self::Launched(instance) = self {
            instance.take();
        }
    }

    pub(super) fn config_dir(&self) -> Option<PathBuf> {
        match self {
            Self::Attached(live) | Self::Connected(live) => live.config_dir.clone(),
            Self::Launched(_) => self.launched().map(|instance| instance.config_dir()),
        }
    }

    pub(super) fn client(&self) -> Fallible<Client> {
        match self {
            Self::Attached(live) | Self::Connected(live) => Ok(Client::new(live.endpoint.clone())),
            Self::Launched(_) => Ok(self.instance("use")?.client.clone()),
        }
    }

    /// Sends a request as a case does: through any planted fault.
    pub(super) fn request(&self, call: &Call, method: &str, params: &Value) -> Fallible<Dynamic> {
        let result = intercept(call, self, method, params)
            .unwrap_or_else(|| self.send(call, method, params));
        if let Some(pane_id) = params.get("pane_id").and_then(Value::as_u64) {
            let mut script = call.script();
            script.last_pane = Some(pane_id);
            let read = result
                .as_ref()
                .ok()
                .filter(|_| method == "pane.read")
                .and_then(Dynamic::read_lock::<Map>);
            script.last_read =
                read.and_then(|read| Some(Screen { pane_id, text: read.get("text")?.to_string() }));
        }
        result
    }

    /// [`Self::request`] for native code that looks into the result.
    pub(super) fn query(&self, call: &Call, method: &str, params: &Value) -> Fallible<Value> {
        json::to_value(&self.request(call, method, params)?)
    }

    pub(super) fn snapshot(&self, call: &Call) -> Fallible<Value> {
        self.query(call, "runtime.snapshot", &json!({}))
    }

    /// Sends a request as it is.
    pub(super) fn send(&self, call: &Call, method: &str, params: &Value) -> Fallible<Dynamic> {
        self.protect(call, method, params)?;
        self.traced(
            call,
            method,
            params,
            |client, deadline| client.send(method, params, deadline),
            Reply::result,
        )
    }

    /// Makes one exchange and reports it.
    pub(super) fn traced<T>(
        &self,
        call: &Call,
        method: &str,
        params: &Value,
        exchange: impl FnOnce(&Client, &Deadline) -> Result<Reply, ClientError>,
        decode: impl FnOnce(&Reply) -> Result<T, ClientError>,
    ) -> Fallible<T> {
        let at = Instant::now();
        let received = exchange(&self.client()?, &call.deadline());
        self.report(call, method, params, at, received, decode)
    }

    /// Reports an exchange that began at `at`, and words any error for a script's author.
    pub(super) fn report<T>(
        &self,
        call: &Call,
        method: &str,
        params: &Value,
        at: Instant,
        received: Result<Reply, ClientError>,
        decode: impl FnOnce(&Reply) -> Result<T, ClientError>,
    ) -> Fallible<T> {
        let (reply, result) = match received {
            Ok(reply) => {
                let result = decode(&reply);
                (Some(reply.line), result)
            }
            Err(error) => (None, Err(error)),
        };
        let (took, location) = (at.elapsed(), call.location());
        let error = result.as_ref().err().map(ToString::to_string);
        call.session.emit(&Activity::Exchange(&Exchange {
            at,
            took,
            location,
            method,
            params,
            reply: reply.as_deref(),
            error,
        }));
        let mut script = call.script();
        script.recent_replies.truncate(REMEMBERED_REPLIES - 1);
        script.recent_replies.push_front(reply.unwrap_or_default());
        result.map_err(|error| self.explain(method, error))
    }

    fn explain(&self, method: &str, error: ClientError) -> Thrown {
        let (code, help) = match error {
            ClientError::Stopped(stopped) => return stopped.into(),
            ClientError::Refused(refusal) => return refusals::explain(method, refusal).into(),
            ClientError::Unreachable { .. } => {
                (refusals::UNREACHABLE, "the runtime has stopped, or its runtime.port is stale")
            }
            ClientError::Closed => {
                (CONNECTION_CLOSED, "if the runtime was restarted, its token has changed")
            }
            ClientError::Lost(_) => (
                REPLY_LOST,
                "the request may still have been carried out, so it was not sent again",
            ),
            ClientError::Malformed(_) => (
                refusals::MALFORMED_REPLY,
                "the runtime broke the protocol; the trace has the whole reply",
            ),
        };
        let obituary = self.launched().and_then(|mut instance| instance.obituary());
        let mut problem = Problem::new(format!("{method}: {error}")).code(code).help(help);
        problem.lasting =
            obituary.is_some() || code == refusals::MALFORMED_REPLY || !is_read_only(method);
        if let Some(obituary) = obituary {
            problem.message = format!("{method} got no reply: {obituary}");
            problem.help = Some("if no earlier case was meant to end the app, read launch-N.log in the artifacts folder".into());
        }
        problem.into()
    }

    /// Refuses a request that would close the last window of an attached instance.
    pub(super) fn protect(&self, call: &Call, method: &str, params: &Value) -> Fallible {
        if !matches!(
            (self, method),
            (Self::Attached(_), "window.close" | "tab.close" | "pane.close")
        ) {
            return Ok(());
        }
        let snapshot = self.snapshot(call)?;
        let windows = &snapshot["windows"];
        let (tabs, panes) = (&windows[0]["tabs"], &windows[0]["tabs"][0]["panes"]);
        let is_only = |list: &Value| list[1].is_null();
        let misses = |param: &str, id: &Value| {
            params.get(param).is_some_and(|asked| !asked.is_null() && asked != id)
        };
        let ends_app = is_only(windows)
            && !misses("window_id", &windows[0]["id"])
            && match method {
                "window.close" => true,
                "tab.close" => is_only(tabs) && !misses("tab_index", &json!(0)),
                _ => is_only(tabs) && is_only(panes) && !misses("pane_id", &panes[0]["id"]),
            };
        if ends_app { Err(not_ours("close the last window of")) } else { Ok(()) }
    }
}

fn not_ours(action: &str) -> Thrown {
    Problem::misuse(format!("refusing to {action} an instance that this run did not launch"))
        .code("not_launched")
        .help("leave this case out with --filter, or run it with --app on an instance of its own")
        .into()
}
