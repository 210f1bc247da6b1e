//! A [`Fault`]: a script that makes a sound runtime look broken, for `prove`.

use rhai::plugin::*;
use rhai::{FnPtr, Map};
use serde_json::Value;

use super::verdicts::duration;
use crate::nebula::{Refusal, is_read_only};
use crate::script::problem::{Fallible, Problem, Thrown};
use crate::script::runtime::Runtime;
use crate::script::session::{Call, Callback};
use crate::script::{json, refusals};
use crate::support::files;

#[derive(Default)]
pub(in crate::script) struct Fault {
    /// The case that must notice.
    pub(in crate::script) case: Option<String>,
    /// Words that the case's failure must have, so that no accident passes for a catch.
    pub(in crate::script) symptom: Option<String>,
    /// Whether it has made any difference.
    pub(in crate::script) fired: bool,
    /// A mistake in the fault itself, which must not count as caught.
    pub(in crate::script) broken: Option<Thrown>,
    hooks: Vec<(String, Callback)>,
    on_restart: Vec<Callback>,
    filters: Vec<(Frame, Callback)>,
    /// Set while one of the fault's closures runs, whose own requests go straight through.
    is_acting: bool,
    request: Option<Intercepted>,
}

/// What reaches a script other than as a request's result.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Frame {
    Event,
    RawReply,
}

struct Intercepted {
    runtime: Runtime,
    method: String,
    forwarded: Vec<(Value, Answer)>,
}

/// A result, or an error's code.
type Answer = Result<Option<Value>, Option<String>>;

fn answer(result: &Fallible<Dynamic>) -> Answer {
    result
        .as_ref()
        .map(|value| json::to_value(value).ok())
        .map_err(|error| Problem::thrown(error).and_then(|problem| problem.code))
}

#[export_module]
pub(super) mod functions {
    /// Names the case that must fail. The fault is in force while that case runs.
    #[rhai_fn(return_raw)]
    pub fn caught_by(context: NativeCallContext, case_name: &str) -> Fallible {
        with_fault(&Call::of(&context), |fault| fault.case = Some(case_name.to_owned()))
    }

    /// The same, and the failure's message must have these words, such as the description in the
    /// `expect` that the fault aims at. A failure anywhere else then does not count.
    #[rhai_fn(name = "caught_by", return_raw)]
    pub fn caught_at(context: NativeCallContext, case_name: &str, words: &str) -> Fallible {
        with_fault(&Call::of(&context), |fault| fault.symptom = Some(words.to_owned()))?;
        caught_by(context, case_name)
    }

    /// Stands in for a method. The closure gets the params and returns the result, which it may
    /// get from `forward` and change, or make up.
    #[rhai_fn(name = "intercept", return_raw)]
    pub fn add_hook(context: NativeCallContext, method: &str, handler: FnPtr) -> Fallible {
        let call = Call::of(&context);
        with_fault(&call, |fault| {
            fault.hooks.push((method.to_owned(), Callback::new(&call, handler)))
        })
    }

    /// Inside `intercept`: really sends the request, with these params, and returns its result.
    #[rhai_fn(return_raw)]
    pub fn forward(context: NativeCallContext, params: Map) -> Fallible<Dynamic> {
        let (call, params) = (Call::of(&context), json::to_value(&params.into())?);
        let (runtime, method) =
            with_request(&call, |request| (request.runtime.clone(), request.method.clone()))?;
        let result = runtime.send(&call, &method, &params);
        with_request(&call, |request| request.forwarded.push((params, answer(&result))))?;
        result
    }

    /// Inside `intercept`: answers with this error code.
    #[rhai_fn(return_raw)]
    pub fn refuse(context: NativeCallContext, code: &str) -> Fallible {
        let method = with_request(&Call::of(&context), |request| request.method.clone())?;
        let refusal = Refusal {
            code: code.to_owned(),
            message: "planted by a fault".into(),
            details: Value::Null,
        };
        Err(refusals::explain(&method, refusal).into())
    }

    /// Inside `intercept`: gives no answer, as if the connection had dropped.
    #[rhai_fn(return_raw)]
    pub fn drop_reply(context: NativeCallContext) -> Fallible {
        let method = with_request(&Call::of(&context), |request| request.method.clone())?;
        let problem = Problem::new(format!("{method}: the reply was dropped by a fault"))
            .code(refusals::REPLY_LOST);
        Err(Problem { lasting: !is_read_only(&method), ..problem }.into())
    }

    /// Inside `intercept`: holds the request or its reply up for this many seconds.
    #[rhai_fn(return_raw)]
    pub fn delay(context: NativeCallContext, seconds: Dynamic) -> Fallible {
        let call = Call::of(&context);
        with_request(&call, |_| ())?;
        call.deadline().sleep(duration(&seconds)?)?;
        with_fault(&call, |fault| fault.fired = true)
    }

    /// Rewrites a JSON file, such as `session.json`. The closure gets its value and returns the
    /// new one.
    #[rhai_fn(return_raw)]
    pub fn tamper(context: NativeCallContext, path: &str, change: FnPtr) -> Fallible {
        let call = Call::of(&context);
        with_fault(&call, |_| ())?;
        let path = call.path(path);
        let before: Value = files::read_json(&path)?;
        let after = change.call_within_context(&context, (json::to_dynamic(&before),))?;
        let after = json::to_value(&after)?;
        files::write_json(&path, &after)?;
        with_fault(&call, |fault| fault.fired |= after != before)
    }

    /// Passes each event of a subscription through the closure, which returns the event to
    /// deliver, or `()` to lose it.
    #[rhai_fn(return_raw)]
    pub fn on_event(context: NativeCallContext, change: FnPtr) -> Fallible {
        add_filter(&Call::of(&context), Frame::Event, change)
    }

    /// Passes each reply to `send_envelope` and `send_line` through the closure, which returns
    /// the reply to deliver.
    #[rhai_fn(return_raw)]
    pub fn on_raw_reply(context: NativeCallContext, change: FnPtr) -> Fallible {
        add_filter(&Call::of(&context), Frame::RawReply, change)
    }

    /// Runs the closure during `app().restart()`, after the kill and before the new launch.
    #[rhai_fn(return_raw)]
    pub fn on_restart(context: NativeCallContext, action: FnPtr) -> Fallible {
        let call = Call::of(&context);
        with_fault(&call, |fault| fault.on_restart.push(Callback::new(&call, action)))
    }
}

fn add_filter(call: &Call, kind: Frame, change: FnPtr) -> Fallible {
    with_fault(call, |fault| fault.filters.push((kind, Callback::new(call, change))))
}

fn with_fault<T>(call: &Call, action: impl FnOnce(&mut Fault) -> T) -> Fallible<T> {
    let elsewhere =
        || Problem::misuse(format!("`{}` works only in a fault", call.context.fn_name()));
    let mut fault = call.session.fault.borrow_mut();
    Ok(action(fault.as_mut().ok_or_else(|| {
        elsewhere().help("faults live in a suite's faults/ folder, and `rhaiform prove` runs them")
    })?))
}

fn with_request<T>(call: &Call, action: impl FnOnce(&mut Intercepted) -> T) -> Fallible<T> {
    let elsewhere = || {
        Problem::misuse(format!("`{}` works only inside `intercept`", call.context.fn_name()))
            .into()
    };
    with_fault(call, |fault| fault.request.as_mut().map(action))?.ok_or_else(elsewhere)
}

/// The planted fault's answer to a request, if it has a say in it.
pub(in crate::script) fn intercept(
    call: &Call,
    runtime: &Runtime,
    method: &str,
    params: &Value,
) -> Option<Fallible<Dynamic>> {
    let hook = {
        let mut fault = call.session.fault.borrow_mut();
        let fault = fault.as_mut()?;
        if fault.is_acting {
            fault.fired |= !is_read_only(method);
            return None;
        }
        let hook = fault.hooks.iter().find(|(hooked, _)| hooked == method)?.1.clone();
        fault.request = Some(Intercepted {
            runtime: runtime.clone(),
            method: method.to_owned(),
            forwarded: Vec::new(),
        });
        hook
    };
    let result = act(call, || hook.call(call.context.engine(), (json::to_dynamic(params),)));
    let settled = with_fault(call, |fault| {
        let forwarded = fault.request.take().map(|request| request.forwarded).unwrap_or_default();
        fault.fired |= forwarded != [(params.clone(), answer(&result))];
    });
    Some(settled.and(result))
}

/// `frame` as the planted fault lets it through.
pub(super) fn filter(call: &Call, kind: Frame, frame: Dynamic) -> Fallible<Dynamic> {
    let change = call.session.fault.borrow().as_ref().and_then(|fault| {
        let (_, change) = fault.filters.iter().find(|(filtered, _)| *filtered == kind)?;
        (!fault.is_acting).then(|| change.clone())
    });
    let Some(change) = change else { return Ok(frame) };
    let before = json::to_value(&frame)?;
    let after = act(call, || change.call(call.context.engine(), (frame,)))?;
    let differs = json::to_value(&after)? != before;
    with_fault(call, |fault| fault.fired |= differs).map(|()| after)
}

pub(super) fn between_launches(call: &Call) -> Fallible {
    let tamperers = call.session.fault.borrow().as_ref().map(|fault| fault.on_restart.clone());
    for tamper in tamperers.unwrap_or_default() {
        drop(act(call, || tamper.call(call.context.engine(), ()))?);
        with_fault(call, |fault| fault.fired = true)?;
    }
    Ok(())
}

/// Runs one of the fault's closures. An error without a code is the fault's own mistake.
fn act(call: &Call, closure: impl FnOnce() -> Fallible<Dynamic>) -> Fallible<Dynamic> {
    with_fault(call, |fault| fault.is_acting = true)?;
    let result = closure();
    with_fault(call, |fault| {
        fault.is_acting = false;
        match result {
            Err(error) if answer_is_mistake(&error) && call.deadline().check().is_ok() => {
                fault.broken = Some(error);
                Err(Problem::misuse("the fault's script failed").into())
            }
            result => result,
        }
    })?
}

fn answer_is_mistake(error: &EvalAltResult) -> bool {
    Problem::thrown(error).is_none_or(|problem| problem.code.is_none())
}
