//! The [`Driver`] is how cases use a runtime. It traces every request, and lets a planted fault
//! intercept it.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::app_process::LaunchError;
use super::client::Client;
use super::client_error::ClientError;
use super::driver_error::DriverError;
use super::endpoint::ExternalInstance;
use super::instance::Instance;
use super::launch::{Launch, Start};
use super::launch_cache::LaunchCache;
use super::reply::Reply;
use super::shells;
use super::snapshot::RuntimeSnapshot;
use crate::data::{ErrorCode, Exchange};
use crate::puppet::{PuppetError, PuppetFolder};
use crate::support::blame::Blamed;
use crate::{Deadline, process};

const CLOSING_METHODS: [&str; 3] = ["window.close", "tab.close", "pane.close"];

/// Whoever makes a request. A bare [`Deadline`] is a caller that keeps no trace.
pub(crate) trait Caller {
    type Error: From<DriverError>;

    fn deadline(&self) -> Deadline;

    /// The code of one of this caller's errors, if it has one.
    fn code_of(error: &Self::Error) -> Option<ErrorCode>;

    fn launch_deadline(&self) -> Deadline {
        self.deadline()
    }

    /// Called after each attempt to launch the app.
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

    fn code_of(error: &DriverError) -> Option<ErrorCode> {
        error.script_code().map(|(code, _)| code.as_str().into())
    }
}

/// The kinds of frame that a caller receives besides the result of a request.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FrameKind {
    Event,
    RawReply,
    /// The text that a puppet is about to write.
    PuppetOutput,
    /// All the input that a puppet has had.
    PuppetInput,
    /// The message that a puppet is about to send to a socket or a pipe.
    PuppetMessage,
}

/// Sits between a caller and the runtime, so that a fault can make a working runtime look broken.
pub(crate) trait Interceptor<E> {
    /// Returns the result to use, or `None` to send the request as usual.
    fn answer(
        &self,
        to: &Driver,
        method: &str,
        params: &Value,
        deadline: Deadline,
    ) -> Option<Result<Value, E>>;

    /// Returns the frame to deliver, or null to drop it.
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
pub(crate) struct Driver(Rc<Inner>);

struct Inner {
    runtime: Runtime,
    starts_on_next_request: Cell<bool>,
    shell: OnceCell<String>,
    /// Where the puppets of `pane.puppet()` are installed, once there has been one.
    puppet_folder: RefCell<Option<PuppetFolder>>,
    cache: RefCell<LaunchCache>,
}

enum Runtime {
    /// This is `None` once the instance has been shut down.
    Launched(Box<RefCell<Option<Instance>>>),
    /// The user's own terminal, which must never be closed.
    Attached(ExternalInstance),
    /// A runtime that a script connected to by itself.
    Connected(ExternalInstance),
}

impl Driver {
    fn new(runtime: Runtime) -> Self {
        Self(Rc::new(Inner {
            runtime,
            starts_on_next_request: false.into(),
            shell: OnceCell::new(),
            puppet_folder: RefCell::default(),
            cache: RefCell::default(),
        }))
    }

    /// Prepares an instance, which does not run until [`Self::start`] is called.
    pub(crate) fn prepare(launch: Launch) -> Result<Self, DriverError> {
        let instance = Instance::prepare(launch)?;
        Ok(Self::new(Runtime::Launched(Box::new(Some(instance).into()))))
    }

    pub(crate) fn attach(external: ExternalInstance) -> Self {
        Self::new(Runtime::Attached(external))
    }

    pub(crate) fn connect(external: ExternalInstance) -> Self {
        Self::new(Runtime::Connected(external))
    }

    /// Returns the launched instance. If there is none, the error says that `action` was refused.
    pub(crate) fn instance(
        &self,
        action: &'static str,
    ) -> Result<RefMut<'_, Instance>, DriverError> {
        let Runtime::Launched(instance) = &self.0.runtime else {
            return Err(DriverError::NotLaunched(action));
        };
        RefMut::filter_map(instance.borrow_mut(), Option::as_mut).map_err(|_| DriverError::ShutDown)
    }

    /// Whether both drive the same runtime.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn puppet_folder(&self) -> Result<PuppetFolder, PuppetError> {
        let folder = self.0.puppet_folder.take().map_or_else(PuppetFolder::new, Ok)?;
        self.0.puppet_folder.replace(Some(folder.clone()));
        Ok(folder)
    }

    pub(crate) fn launched(&self) -> Option<RefMut<'_, Instance>> {
        self.instance("use").ok()
    }

    /// Starts the app, after killing any earlier launch that is still running.
    pub(crate) fn start<C: Caller>(&self, caller: &C, start: Start) -> Result<(), C::Error> {
        self.0.starts_on_next_request.set(false);
        self.instance("restart")?.kill();
        if let Some(interceptor) = caller.interceptor().filter(|_| self.launches() > 0) {
            interceptor.between_launches(self, caller.deadline())?;
        }
        let at = Instant::now();
        let started = self.instance("restart")?.start(start, &caller.launch_deadline());
        self.0.cache.take();
        if let Some(ready) = self.instance("restart")?.ready.as_ref().filter(|_| started.is_ok()) {
            self.cache().update(&ready.snapshot);
        }
        caller.launched(self, at.elapsed());
        let blamed = |error: LaunchError| match process::check_scratch_space() {
            Ok(()) => DriverError::from(error),
            Err(no_room) => no_room.into(),
        };
        Ok(started.map_err(blamed)?)
    }

    /// If the app is down, makes the next request restart it. Until then, its files stay untouched.
    pub(crate) fn recover_on_next_request(&self) {
        let is_down = self.launched().is_some_and(|mut instance| !instance.is_running());
        self.0.starts_on_next_request.set(is_down);
    }

    /// Restarts the app if [`Self::recover_on_next_request`] asked for that.
    pub(crate) fn recover<C: Caller>(&self, caller: &C) -> Result<(), C::Error> {
        if self.0.starts_on_next_request.get() { self.start(caller, Start::Fresh) } else { Ok(()) }
    }

    /// Ends a launched app for good, and removes its folders.
    pub(crate) fn shut_down(&self) {
        // A script's note may hold a handle to this driver, which would be a reference cycle.
        self.0.cache.take();
        if let Runtime::Launched(instance) = &self.0.runtime {
            instance.take();
        }
        self.0.puppet_folder.take();
    }

    /// Counts the launches. A window or pane id is valid only within one launch.
    pub(crate) fn launches(&self) -> u32 {
        self.launched().map_or(0, |instance| instance.launches)
    }

    pub(crate) fn config_dir(&self) -> Option<PathBuf> {
        match &self.0.runtime {
            Runtime::Attached(external) | Runtime::Connected(external) => {
                external.config_dir.clone()
            }
            Runtime::Launched(_) => self.launched().map(|instance| instance.config_dir()),
        }
    }

    /// The shell that the app started with, once a reply has shown it.
    pub(crate) fn shell(&self) -> Option<&str> {
        self.0.shell.get().map(String::as_str)
    }

    pub(crate) fn cache(&self) -> RefMut<'_, LaunchCache> {
        self.0.cache.borrow_mut()
    }

    pub(crate) fn first_pane(&self) -> Option<i64> {
        Some(self.launched()?.ready.as_ref()?.first_pane)
    }

    pub(crate) fn client(&self) -> Result<Client, DriverError> {
        match &self.0.runtime {
            Runtime::Attached(external) | Runtime::Connected(external) => {
                Ok(Client::new(external.endpoint.clone()))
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
        // An interceptor may have changed the snapshot, so cache the one that the caller sees.
        let answer = answer.map(|answer| answer.inspect(|result| self.cache().update(result)));
        answer.unwrap_or_else(|| self.send(caller, method, params))
    }

    pub(crate) fn snapshot<C: Caller>(&self, caller: &C) -> Result<RuntimeSnapshot, C::Error> {
        let result = self.request(caller, "runtime.snapshot", &json!({}))?;
        Ok(RuntimeSnapshot::read(result).map_err(DriverError::from)?)
    }

    /// Sends a request without going through the interceptor.
    pub(crate) fn send<C: Caller>(
        &self,
        caller: &C,
        method: &str,
        params: &Value,
    ) -> Result<Value, C::Error> {
        self.guard_last_window(caller, method, params)?;
        let send = |client: &Client, deadline: &Deadline| client.send(method, params, deadline);
        let result = self.exchange(caller, method, params, send, Reply::result)?;
        self.update_from_result(method, params, &result);
        Ok(result)
    }

    /// Runs `exchange` with the client, and records the outcome in the trace under `method`.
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
        self.finish_exchange(caller, method, params, at, received, decode)
    }

    /// Decodes the reply to an exchange that began `at`, and records it in the trace.
    pub(crate) fn finish_exchange<C: Caller>(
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

    /// Passes `frame` through the caller's interceptor, if it has one.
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
    pub(crate) fn guard_last_window<C: Caller>(
        &self,
        caller: &C,
        method: &str,
        params: &Value,
    ) -> Result<(), C::Error> {
        if self.needs_guard(method) && self.snapshot(caller)?.is_ended_by(method, params) {
            return Err(DriverError::NotLaunched("close the last window of").into());
        }
        Ok(())
    }

    /// Whether [`Self::guard_last_window`] needs a snapshot before this method is sent.
    pub(super) fn needs_guard(&self, method: &str) -> bool {
        matches!(self.0.runtime, Runtime::Attached(_)) && CLOSING_METHODS.contains(&method)
    }

    pub(super) fn update_from_result(&self, method: &str, params: &Value, result: &Value) {
        self.cache().update(result);
        if method == "pane.procs"
            && self.first_pane() == params["pane_id"].as_i64()
            && let Some(shell) = shells::find_in(result)
        {
            let _ = self.0.shell.set(shell);
        }
        if CLOSING_METHODS.contains(&method)
            && let Some(mut instance) = self.launched()
        {
            instance.is_exiting = result["snapshot"]["windows"] == json!([]);
        }
    }
}
