//! The [`Driver`]: a runtime as cases use it, with every request traced and open to faults.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::app_process::LaunchError;
use super::client::Client;
use super::client_error::ClientError;
use super::driver_error::DriverError;
use super::endpoint::Live;
use super::instance::Instance;
use super::launch::{Launch, Start};
use super::notebook::Notebook;
use super::reply::Reply;
use super::shells;
use super::snapshot::Snapshot;
use crate::{Deadline, process};

const CLOSING_METHODS: [&str; 3] = ["window.close", "tab.close", "pane.close"];

/// A request and its reply.
#[derive(Clone)]
pub(crate) struct Exchange {
    pub(crate) at: Instant,
    pub(crate) took: Duration,
    pub(crate) method: String,
    pub(crate) params: Value,
    /// The line received, if one was.
    pub(crate) reply: Option<String>,
    /// Why there was no result.
    pub(crate) error: Option<String>,
}

/// Whoever makes a request. A bare [`Deadline`] is a caller that keeps no trace.
pub(crate) trait Caller {
    type Error: From<DriverError>;

    fn deadline(&self) -> Deadline;

    fn launch_deadline(&self) -> Deadline {
        self.deadline()
    }

    /// A launch has been tried, and took this long.
    fn launched(&self, _app: &Driver, _took: Duration) {}

    fn record(&self, _with: &Driver, _exchange: Exchange) {}

    fn interceptor(&self) -> Option<&dyn Interceptor<Self::Error>> {
        None
    }
}

impl Caller for Deadline {
    type Error = DriverError;

    fn deadline(&self) -> Deadline {
        self.clone()
    }
}

/// What reaches a caller other than as a request's result.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FrameKind {
    Event,
    RawReply,
}

/// Stands between a caller and the runtime, and may make a sound one look broken.
pub(crate) trait Interceptor<E> {
    /// Its answer to a request, if it has a say in it.
    fn answer(
        &self,
        to: &Driver,
        method: &str,
        params: &Value,
        deadline: Deadline,
    ) -> Option<Result<Value, E>>;

    /// The frame to deliver; null loses it.
    fn filter(
        &self,
        from: &Driver,
        kind: FrameKind,
        frame: Value,
        deadline: Deadline,
    ) -> Result<Value, E>;

    fn between_launches(&self, of: &Driver, deadline: Deadline) -> Result<(), E>;
}

/// Clones drive the same runtime.
#[derive(Clone)]
pub(crate) struct Driver(Rc<Driven>);

struct Driven {
    runtime: Runtime,
    starts_on_next_request: Cell<bool>,
    shell: OnceCell<String>,
    notebook: RefCell<Notebook>,
}

enum Runtime {
    /// `None` once it has been shut down.
    Launched(Box<RefCell<Option<Instance>>>),
    /// Somebody's own terminal, which must never be ended.
    Attached(Live),
    /// One that a script named itself.
    Connected(Live),
}

impl Driver {
    fn new(runtime: Runtime) -> Self {
        Self(Rc::new(Driven {
            runtime,
            starts_on_next_request: false.into(),
            shell: OnceCell::new(),
            notebook: RefCell::default(),
        }))
    }

    /// An instance that runs once [`Self::start`] is called.
    pub(crate) fn prepare(launch: Launch) -> Result<Self, DriverError> {
        let instance = Instance::prepare(launch)?;
        Ok(Self::new(Runtime::Launched(Box::new(Some(instance).into()))))
    }

    pub(crate) fn attach(live: Live) -> Self {
        Self::new(Runtime::Attached(live))
    }

    pub(crate) fn connect(live: Live) -> Self {
        Self::new(Runtime::Connected(live))
    }

    /// The launched instance; `action` says what needs one.
    pub(crate) fn instance(
        &self,
        action: &'static str,
    ) -> Result<RefMut<'_, Instance>, DriverError> {
        let Runtime::Launched(instance) = &self.0.runtime else {
            return Err(DriverError::NotOurs(action));
        };
        RefMut::filter_map(instance.borrow_mut(), Option::as_mut).map_err(|_| DriverError::ShutDown)
    }

    pub(crate) fn launched(&self) -> Option<RefMut<'_, Instance>> {
        self.instance("use").ok()
    }

    /// Starts the app on its folders, after killing any launch that still runs there.
    pub(crate) fn start<C: Caller>(&self, caller: &C, start: Start) -> Result<(), C::Error> {
        self.0.starts_on_next_request.set(false);
        self.instance("restart")?.kill();
        if let Some(interceptor) = caller.interceptor().filter(|_| self.launches() > 0) {
            interceptor.between_launches(self, caller.deadline())?;
        }
        let at = Instant::now();
        let started = self.instance("restart")?.start(start, &caller.launch_deadline());
        self.0.notebook.take();
        if let Some(ready) = self.instance("restart")?.ready.as_ref().filter(|_| started.is_ok()) {
            self.notebook().read(&ready.snapshot);
        }
        caller.launched(self, at.elapsed());
        let blamed = |error: LaunchError| match process::check_scratch_space() {
            Ok(()) => DriverError::from(error),
            Err(no_room) => no_room.into(),
        };
        Ok(started.map_err(blamed)?)
    }

    /// If the app is down, the next request starts it afresh. Until then its files stay as it left them.
    pub(crate) fn recover_on_next_request(&self) {
        let is_down = self.launched().is_some_and(|mut instance| !instance.is_running());
        self.0.starts_on_next_request.set(is_down);
    }

    /// Does any start that [`Self::recover_on_next_request`] has put off.
    pub(crate) fn recover<C: Caller>(&self, caller: &C) -> Result<(), C::Error> {
        if self.0.starts_on_next_request.get() { self.start(caller, Start::Fresh) } else { Ok(()) }
    }

    /// Ends a launched app for good, and removes its folders.
    pub(crate) fn shut_down(&self) {
        // A note may hold a handle, and so this very driver.
        self.0.notebook.take();
        if let Runtime::Launched(instance) = &self.0.runtime {
            instance.take();
        }
    }

    /// Ids from different launches have nothing to do with each other.
    pub(crate) fn launches(&self) -> u32 {
        self.launched().map_or(0, |instance| instance.launches)
    }

    pub(crate) fn config_dir(&self) -> Option<PathBuf> {
        match &self.0.runtime {
            Runtime::Attached(live) | Runtime::Connected(live) => live.config_dir.clone(),
            Runtime::Launched(_) => self.launched().map(|instance| instance.config_dir()),
        }
    }

    /// The shell that the app started with, once a reply has shown it.
    pub(crate) fn shell(&self) -> Option<&str> {
        self.0.shell.get().map(String::as_str)
    }

    pub(crate) fn notebook(&self) -> RefMut<'_, Notebook> {
        self.0.notebook.borrow_mut()
    }

    pub(crate) fn first_pane(&self) -> Option<i64> {
        Some(self.launched()?.ready.as_ref()?.first_pane)
    }

    pub(crate) fn client(&self) -> Result<Client, DriverError> {
        match &self.0.runtime {
            Runtime::Attached(live) | Runtime::Connected(live) => {
                Ok(Client::new(live.endpoint.clone()))
            }
            Runtime::Launched(_) => {
                let client = self.instance("use")?.ready.as_ref().map(|ready| ready.client.clone());
                client.ok_or(DriverError::ShutDown)
            }
        }
    }

    /// Sends a request as a case does: through the caller's interceptor.
    pub(crate) fn request<C: Caller>(
        &self,
        caller: &C,
        method: &str,
        params: &Value,
    ) -> Result<Value, C::Error> {
        self.recover(caller)?;
        let interceptor = caller.interceptor();
        let answer = interceptor.and_then(|it| it.answer(self, method, params, caller.deadline()));
        // The latest snapshot is the one that the caller is shown.
        let answer = answer.map(|answer| answer.inspect(|result| self.notebook().read(result)));
        answer.unwrap_or_else(|| self.send(caller, method, params))
    }

    pub(crate) fn snapshot<C: Caller>(&self, caller: &C) -> Result<Snapshot, C::Error> {
        let result = self.request(caller, "runtime.snapshot", &json!({}))?;
        Ok(Snapshot::read(result).map_err(DriverError::from)?)
    }

    /// Sends a request as it is.
    pub(crate) fn send<C: Caller>(
        &self,
        caller: &C,
        method: &str,
        params: &Value,
    ) -> Result<Value, C::Error> {
        self.protect(caller, method, params)?;
        let send = |client: &Client, deadline: &Deadline| client.send(method, params, deadline);
        let result = self.exchange(caller, method, params, send, Reply::result)?;
        self.learn_from(method, params, &result);
        Ok(result)
    }

    /// Makes any one exchange, and records it under `method`.
    pub(crate) fn exchange<C: Caller>(
        &self,
        caller: &C,
        method: &str,
        params: &Value,
        exchange: impl FnOnce(&Client, &Deadline) -> Result<Reply, ClientError>,
        decode: impl FnOnce(&Reply) -> Result<Value, ClientError>,
    ) -> Result<Value, C::Error> {
        self.recover(caller)?;
        let at = Instant::now();
        let received = exchange(&self.client()?, &caller.deadline());
        self.conclude(caller, method, params, at, received, decode)
    }

    /// Decodes and records what came of an exchange that began `at`.
    pub(crate) fn conclude<C: Caller>(
        &self,
        caller: &C,
        method: &str,
        params: &Value,
        at: Instant,
        received: Result<Reply, ClientError>,
        decode: impl FnOnce(&Reply) -> Result<Value, ClientError>,
    ) -> Result<Value, C::Error> {
        let (result, reply) = match received {
            Ok(reply) => (decode(&reply), Some(reply.line)),
            Err(error) => (Err(error), None),
        };
        let (method, error) = (method.to_owned(), result.as_ref().err().map(ToString::to_string));
        let (took, params) = (at.elapsed(), params.clone());
        caller.record(self, Exchange { at, took, method: method.clone(), params, reply, error });
        Ok(result.map_err(|cause| match cause {
            ClientError::Stopped(_) | ClientError::Refused(_) | ClientError::Malformed(_) => {
                DriverError::of_request(&method, cause)
            }
            _ => match self.launched().and_then(|mut instance| instance.how_it_ended()) {
                Some(how_it_ended) => {
                    DriverError::Ended { method, cause: cause.into(), how_it_ended }
                }
                None => DriverError::of_request(&method, cause),
            },
        })?)
    }

    /// `frame` as the caller's interceptor lets it through.
    pub(crate) fn filter<C: Caller>(
        &self,
        caller: &C,
        kind: FrameKind,
        frame: Value,
    ) -> Result<Value, C::Error> {
        match caller.interceptor() {
            Some(interceptor) => interceptor.filter(self, kind, frame, caller.deadline()),
            None => Ok(frame),
        }
    }

    /// Refuses a request that would close the last window of an attached instance.
    pub(crate) fn protect<C: Caller>(
        &self,
        caller: &C,
        method: &str,
        params: &Value,
    ) -> Result<(), C::Error> {
        if self.guards(method) && self.snapshot(caller)?.is_ended_by(method, params) {
            return Err(DriverError::NotOurs("close the last window of").into());
        }
        Ok(())
    }

    /// Whether [`Self::protect`] has to look before this method is sent.
    pub(super) fn guards(&self, method: &str) -> bool {
        matches!(self.0.runtime, Runtime::Attached(_)) && CLOSING_METHODS.contains(&method)
    }

    pub(super) fn learn_from(&self, method: &str, params: &Value, result: &Value) {
        self.notebook().read(result);
        if method == "pane.procs"
            && self.first_pane() == params["pane_id"].as_i64()
            && let Some(shell) = shells::among(result)
        {
            let _ = self.0.shell.set(shell);
        }
        if CLOSING_METHODS.contains(&method)
            && let Some(mut instance) = self.launched()
        {
            instance.is_leaving = result["snapshot"]["windows"] == json!([]);
        }
    }
}
