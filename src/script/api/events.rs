//! [`Events`]: a subscription to a runtime's snapshots.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rhai::Map;
use rhai::plugin::*;
use serde_json::{Value, json};

use super::waits::duration;
use crate::data::Problem;
use crate::nebula::{Client, Driver, FrameKind, Reply, Subscription};
use crate::script::call::Call;
use crate::script::errors::thrown::Fallible;
use crate::script::handles::App;
use crate::script::json;
use crate::script::limits::WAIT_TIMEOUT;

#[derive(Clone)]
pub(crate) struct Events {
    driver: Driver,
    subscription: Rc<RefCell<Option<Subscription>>>,
    acknowledgement: Rc<Value>,
}

impl fmt::Display for Events {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "subscription {}", self.acknowledgement["subscription_id"])
    }
}

#[export_module]
pub(super) mod functions {
    /// Subscribes to changes. The first event is the current snapshot.
    #[rhai_fn(return_raw)]
    pub fn subscribe(context: NativeCallContext, app: App) -> Fallible<Events> {
        subscribe_with(context, app, Map::new())
    }

    /// The same, with params such as `since_revision`.
    #[rhai_fn(name = "subscribe", return_raw)]
    pub fn subscribe_with(context: NativeCallContext, app: App, params: Map) -> Fallible<Events> {
        let (call, params) = (Call::of(&context), json::to_value(&params.into())?);
        let subscription = Rc::new(RefCell::new(None));
        let exchange = |client: &Client, deadline: &_| {
            let (reply, connection) = client.open("events.subscribe", &params, deadline)?;
            subscription.replace(Some(connection));
            Ok(reply)
        };
        let acknowledgement =
            app.0.exchange(&call, "events.subscribe", &params, exchange, Reply::result::<Value>)?;
        Ok(Events { driver: app.0, subscription, acknowledgement: acknowledgement.into() })
    }

    /// The runtime's revision when the subscription began.
    #[rhai_fn(get = "current_revision", pure)]
    pub fn current_revision(events: &mut Events) -> Dynamic {
        json::to_dynamic(&events.acknowledgement["current_revision"])
    }

    /// The next event, with `event`, `revision` and the snapshot as `data`. Fails after 10 s.
    #[rhai_fn(return_raw)]
    pub fn next(context: NativeCallContext, events: Events) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        let no_event = || {
            Problem::wrong_answer("no event came")
                .help("only a change to the snapshot raises one; terminal output does not")
        };
        Ok(events.receive(&call, WAIT_TIMEOUT)?.ok_or_else(no_event)?)
    }

    /// The next event, or `()` if none comes in this many seconds.
    #[rhai_fn(return_raw)]
    pub fn poll(context: NativeCallContext, events: Events, seconds: Dynamic) -> Fallible<Dynamic> {
        Ok(events.receive(&Call::of(&context), duration(&seconds)?)?.unwrap_or_default())
    }

    /// Ends the subscription, as the end of the script also does.
    pub fn close(events: Events) {
        events.subscription.take();
    }
}

impl Events {
    fn receive(&self, call: &Call, timeout: Duration) -> Fallible<Option<Dynamic>> {
        let started = Instant::now();
        while let Some(event) = self.read(call, timeout.saturating_sub(started.elapsed()))? {
            let event = self.driver.filter(call, FrameKind::Event, event)?;
            if !event.is_null() {
                return json::to_dynamic_exact(&event).map(Some);
            }
        }
        Ok(None)
    }

    fn read(&self, call: &Call, timeout: Duration) -> Fallible<Option<Value>> {
        let mut subscription = self.subscription.borrow_mut();
        let closed =
            || Problem::mistake("this subscription has been closed").help("subscribe again");
        let subscription = subscription.as_mut().ok_or_else(closed)?;
        let at = Instant::now();
        let received = subscription.next(timeout, &call.deadline()).transpose();
        received
            .map(|frame| {
                self.driver.finish_exchange(call, "(event)", &json!({}), at, frame, Reply::json)
            })
            .transpose()
    }
}
