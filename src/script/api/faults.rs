//! The functions with which a script in `faults/` makes a correct runtime look broken, for `prove`.

use std::cell::{RefCell, RefMut};

use rhai::plugin::*;
use rhai::{FnPtr, Map};
use serde_json::Value;

use super::waits::duration;
use crate::data::Problem;
use crate::nebula::{ClientError, Driver, DriverError, FrameKind, Refusal};
use crate::script::call::Call;
use crate::script::callback::Callback;
use crate::script::errors::thrown::{Fallible, code_of};
use crate::script::fault::Fault;
use crate::script::json;
use crate::support::files;

#[export_module]
pub(super) mod functions {
    /// Names the case that must fail. While that case runs, the fault applies to `app()` and to
    /// instances from `start_app`. In the fault's closures, `app()` is the affected instance.
    pub fn caught_by(context: NativeCallContext, case_name: &str) {
        fault(&Call::of(&context)).case = Some(case_name.to_owned());
    }

    /// The same, but the failure's message must contain these words, such as the description given
    /// to an `expect`. Any other failure does not count as catching the fault.
    #[rhai_fn(name = "caught_by")]
    pub fn caught_at(context: NativeCallContext, case_name: &str, words: &str) {
        fault(&Call::of(&context)).symptom = Some(words.to_owned());
        caught_by(context, case_name);
    }

    /// Handles a method in place of the runtime. The closure gets the params and returns the
    /// result. It can call `forward` and change the real result, or invent one.
    pub fn intercept(context: NativeCallContext, method: &str, handler: FnPtr) {
        fault(&Call::of(&context))
            .hooks
            .push((method.to_owned(), Callback::new(&context, handler)));
    }

    /// Inside `intercept`: really sends the request, with these params, and returns its result.
    #[rhai_fn(return_raw)]
    pub fn forward(context: NativeCallContext, params: Map) -> Fallible<Dynamic> {
        let (call, params) = (Call::of(&context), json::to_value(&params.into())?);
        let (driver, method) = intercepted(&call)?;
        // The case asked for this change, so it is not the fault's doing.
        let result = call.without_counting_changes(|| driver.send(&call, &method, &params));
        let mut fault = fault(&call);
        let answer = result.as_ref().cloned().map_err(|error| code_of(error));
        fault
            .request
            .iter_mut()
            .for_each(|request| request.forwarded.push((params.clone(), answer.clone())));
        json::to_dynamic_exact(&result?)
    }

    /// Inside `intercept`: answers with this error code.
    #[rhai_fn(return_raw)]
    pub fn refuse(context: NativeCallContext, code: &str) -> Fallible {
        let (_, method) = intercepted(&Call::of(&context))?;
        let refusal = Refusal {
            code: code.to_owned(),
            message: "planted by a fault".into(),
            details: Value::Null,
        };
        Err(DriverError::of_request(&method, ClientError::Refused(refusal)).into())
    }

    /// Inside `intercept`: gives no answer, as if the connection had dropped.
    #[rhai_fn(return_raw)]
    pub fn drop_reply(context: NativeCallContext) -> Fallible {
        let (_, method) = intercepted(&Call::of(&context))?;
        Err(DriverError::of_request(&method, ClientError::Lost("it was dropped by a fault".into()))
            .into())
    }

    /// Inside `intercept`: delays the request or its reply by this many seconds.
    #[rhai_fn(return_raw)]
    pub fn delay(context: NativeCallContext, seconds: Dynamic) -> Fallible {
        let call = Call::of(&context);
        intercepted(&call)?;
        fault(&call).fired = true;
        Ok(call.deadline().sleep(duration(&seconds)?)?)
    }

    /// Rewrites a JSON file, such as `session.json`. The closure gets its value and returns the
    /// new one.
    #[rhai_fn(return_raw)]
    pub fn tamper(context: NativeCallContext, path: &str, change: FnPtr) -> Fallible {
        let call = Call::of(&context);
        let path = call.path(path);
        let before: Value = files::read_json(&path)?;
        let after = json::to_value(
            &change.call_within_context(&context, (json::to_dynamic_exact(&before)?,))?,
        )?;
        files::write_json(&path, &after)?;
        fault(&call).fired |= after != before;
        Ok(())
    }

    /// Passes each event of a subscription through the closure, which returns the event to
    /// deliver, or `()` to lose it.
    pub fn on_event(context: NativeCallContext, change: FnPtr) {
        fault(&Call::of(&context))
            .filters
            .push((FrameKind::Event, Callback::new(&context, change)));
    }

    /// Passes each reply to `send_envelope` and `send_line` through the closure, which returns
    /// the reply to deliver.
    pub fn on_raw_reply(context: NativeCallContext, change: FnPtr) {
        fault(&Call::of(&context))
            .filters
            .push((FrameKind::RawReply, Callback::new(&context, change)));
    }

    /// Passes the text of each `puppet.write` through the closure, which returns what the terminal
    /// gets instead.
    pub fn on_puppet_write(context: NativeCallContext, change: FnPtr) {
        fault(&Call::of(&context))
            .filters
            .push((FrameKind::PuppetOutput, Callback::new(&context, change)));
    }

    /// Passes all of a puppet's input through the closure whenever the case looks at it. The closure
    /// returns what the case sees instead.
    pub fn on_puppet_input(context: NativeCallContext, change: FnPtr) {
        fault(&Call::of(&context))
            .filters
            .push((FrameKind::PuppetInput, Callback::new(&context, change)));
    }

    /// Passes the text of each `puppet.send` through the closure, which returns what is sent instead.
    pub fn on_puppet_send(context: NativeCallContext, change: FnPtr) {
        fault(&Call::of(&context))
            .filters
            .push((FrameKind::PuppetMessage, Callback::new(&context, change)));
    }

    /// Runs the closure during `app.restart()` and `app.start()`, just before the new launch.
    pub fn on_restart(context: NativeCallContext, action: FnPtr) {
        fault(&Call::of(&context)).on_restart.push(Callback::new(&context, action));
    }
}

fn fault<'a>(call: &'a Call) -> RefMut<'a, Fault> {
    call.role_state::<RefCell<Fault>>().borrow_mut()
}

/// The runtime and the method of the request that is being answered.
fn intercepted(call: &Call) -> Fallible<(Driver, String)> {
    let fault = fault(call);
    let method = fault.request.as_ref().map(|request| request.method.clone());
    let elsewhere =
        || Problem::mistake(format!("`{}` works only inside `intercept`", call.context.fn_name()));
    Ok(call.intercepted_app().zip(method).ok_or_else(elsewhere)?)
}
