//! A [`PanePuppet`]: a puppet in one of the app's panes, with every order traced and open to faults.

use std::cell::{Cell, Ref, RefCell};
use std::fmt;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::driver::{Caller, Driver, FrameKind};
use super::driver_error::DriverError;
use crate::Deadline;
use crate::data::Exchange;
use crate::puppet::{Puppet, PuppetError, Startup, TerminalSize};
use crate::support::text;

/// The trace keeps this many characters of what a puppet writes, sends or receives at once.
const MAX_TRACED_CHARS: usize = 4096;

/// Clones stand for the same puppet.
#[derive(Clone)]
pub(crate) struct PanePuppet(Rc<SharedPuppet>);

struct SharedPuppet {
    puppet: RefCell<Puppet>,
    app: Driver,
    /// The launch of the app in which it started.
    launch: u32,
    /// Not known for a puppet that was started by its name.
    pane_id: Option<i64>,
    /// How many bytes of its input are in the trace already.
    traced_input: Cell<usize>,
    /// Whether a caller has been told that it has died or hung.
    is_loss_reported: Cell<bool>,
}

impl PanePuppet {
    /// Takes a puppet that was waited for since `at`, and records its start.
    pub(super) fn new<C: Caller>(
        caller: &C,
        app: &Driver,
        pane_id: Option<i64>,
        at: Instant,
        puppet: Puppet,
    ) -> Self {
        // The environment is left out of the trace, since it may hold the user's secrets.
        let reply = json!({ "args": puppet.startup.args, "cwd": puppet.startup.cwd });
        let started = Self(Rc::new(SharedPuppet {
            puppet: puppet.into(),
            app: app.clone(),
            launch: app.launches(),
            pane_id,
            traced_input: 0.into(),
            is_loss_reported: false.into(),
        }));
        started.record(caller, "puppet.start", json!({}), at, Ok(reply));
        started
    }

    /// The next puppet to start from the program of this name in [`super::Launch::puppets`].
    pub(crate) fn wait_for<C: Caller>(
        caller: &C,
        app: &Driver,
        name: &str,
        timeout: Duration,
    ) -> Result<Self, C::Error> {
        let (at, deadline) = (Instant::now(), caller.deadline());
        let puppet = app.instance("wait for a puppet of")?.puppets.next(name, timeout, &deadline);
        Ok(Self::new(caller, app, None, at, puppet.map_err(DriverError::from)?))
    }

    /// The puppet itself, which another thread can use, and whose orders are not traced. It is
    /// `None` while there are clones of this.
    pub(crate) fn into_untraced(self) -> Option<Puppet> {
        Rc::into_inner(self.0).map(|shared| shared.puppet.into_inner())
    }

    pub(crate) fn startup(&self) -> Ref<'_, Startup> {
        Ref::map(self.0.puppet.borrow(), |puppet| &puppet.startup)
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.0.puppet.borrow().has_quit()
    }

    /// Whether it may still be running, as far as is known without asking it.
    pub(crate) fn is_in_use(&self) -> bool {
        let is_app_replaced = self.0.app.launches() != self.0.launch;
        !(self.has_quit() || self.0.is_loss_reported.get() || is_app_replaced)
    }

    pub(crate) fn is_in_pane(&self, app: &Driver, pane_id: i64) -> bool {
        self.0.app.is(app) && self.0.pane_id == Some(pane_id)
    }

    /// Writes exactly these bytes, and returns once the terminal has taken them in.
    pub(crate) fn write<C: Caller>(&self, caller: &C, bytes: &[u8]) -> Result<(), C::Error> {
        let bytes = self.through_fault(caller, FrameKind::PuppetOutput, bytes.into())?;
        self.order(caller, "puppet.write", json!({ "data": traced(&bytes) }), |puppet, deadline| {
            Ok((puppet.write(&bytes, deadline)?, json!({})))
        })
    }

    /// All the input that it has had, without the answers to its own status queries.
    pub(crate) fn received<C: Caller>(&self, caller: &C) -> Result<Vec<u8>, C::Error> {
        let input = self.order(caller, "puppet.received", json!({}), |puppet, deadline| {
            let input = puppet.received(deadline)?;
            let new = &input[self.0.traced_input.replace(input.len())..];
            Ok((input.to_vec(), json!({ "new": traced(new) })))
        })?;
        self.through_fault(caller, FrameKind::PuppetInput, input)
    }

    pub(crate) fn size<C: Caller>(&self, caller: &C) -> Result<TerminalSize, C::Error> {
        self.order(caller, "puppet.size", json!({}), |puppet, deadline| {
            puppet.size(deadline).map(|size| (size, json!(size)))
        })
    }

    pub(crate) fn echo<C: Caller>(&self, caller: &C, is_on: bool) -> Result<(), C::Error> {
        self.order(caller, "puppet.echo", json!({ "on": is_on }), |puppet, deadline| {
            Ok((puppet.echo(is_on, deadline)?, json!({})))
        })
    }

    /// Has it send one message to a Unix socket or a named pipe, and returns the reply.
    pub(crate) fn send<C: Caller>(
        &self,
        caller: &C,
        address: &str,
        text: &str,
    ) -> Result<Vec<u8>, C::Error> {
        let message = self.through_fault(caller, FrameKind::PuppetMessage, text.into())?;
        let params = json!({ "address": address, "text": traced(&message) });
        self.order(caller, "puppet.send", params, |puppet, deadline| {
            let reply = puppet.send(address, &String::from_utf8_lossy(&message), deadline)?;
            let in_trace = json!({ "reply": traced(&reply) });
            Ok((reply, in_trace))
        })
    }

    /// Ends it, and returns once its process has gone.
    pub(crate) fn quit<C: Caller>(&self, caller: &C, code: u8) -> Result<(), C::Error> {
        self.order(caller, "puppet.quit", json!({ "code": code }), |puppet, deadline| {
            Ok((puppet.quit(code, deadline)?, json!({})))
        })
    }

    /// Ends it if it has not quit. It is an error if it has died while its app ran, and nobody has
    /// been told so yet.
    pub(crate) fn clean_up<C: Caller>(&self, caller: &C) -> Result<(), C::Error> {
        if self.has_quit() {
            return Ok(());
        }
        let was_in_use = self.is_in_use();
        self.quit(caller, 0).or_else(|error| {
            let is_app_running = self.0.app.launched().is_none_or(|mut app| app.is_running());
            if was_in_use && is_app_running { Err(error) } else { Ok(()) }
        })
    }

    /// Carries out an order, which gives its result and what the trace should show of that.
    fn order<C: Caller, T>(
        &self,
        caller: &C,
        name: &str,
        params: Value,
        order: impl FnOnce(&mut Puppet, &Deadline) -> Result<(T, Value), PuppetError>,
    ) -> Result<T, C::Error> {
        let at = Instant::now();
        let result = order(&mut self.0.puppet.borrow_mut(), &caller.deadline());
        if let Err(PuppetError::Died(_) | PuppetError::Hung { .. }) = result {
            self.0.is_loss_reported.set(true);
        }
        self.record(caller, name, params, at, result.as_ref().map(|(_, reply)| reply.clone()));
        Ok(result.map_err(DriverError::from)?.0)
    }

    fn record<C: Caller>(
        &self,
        caller: &C,
        name: &str,
        mut params: Value,
        at: Instant,
        reply: Result<Value, &PuppetError>,
    ) {
        params["pid"] = self.startup().pid.into();
        if let Some(pane_id) = self.0.pane_id {
            params["pane_id"] = pane_id.into();
        }
        let error = reply.as_ref().err().map(ToString::to_string);
        let (method, reply) = (name.to_owned(), reply.ok().map(|reply| reply.to_string()));
        let exchange = Exchange { at, took: at.elapsed(), method, params, reply, error };
        caller.record(&self.0.app, exchange);
    }

    /// A fault works on text, so bytes that are not UTF-8 pass as they are.
    fn through_fault<C: Caller>(
        &self,
        caller: &C,
        kind: FrameKind,
        bytes: Vec<u8>,
    ) -> Result<Vec<u8>, C::Error> {
        let Some(text) = caller.interceptor().and_then(|_| str::from_utf8(&bytes).ok()) else {
            return Ok(bytes);
        };
        let changed = self.0.app.filter(caller, kind, text.into())?;
        Ok(changed.as_str().unwrap_or_default().into())
    }
}

impl fmt::Display for PanePuppet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.pane_id {
            Some(pane_id) => write!(f, "the puppet in pane {pane_id}"),
            None => write!(f, "the puppet with process id {}", self.startup().pid),
        }
    }
}

fn traced(bytes: &[u8]) -> String {
    text::clip(&String::from_utf8_lossy(bytes), MAX_TRACED_CHARS)
}
