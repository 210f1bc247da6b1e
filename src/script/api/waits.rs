//! Waiting for a state that is yet to come.

use std::time::Duration;

use rhai::plugin::*;
use rhai::{Array, FnPtr, Map};

use crate::data::Problem;
use crate::script::call::Call;
use crate::script::errors::explain::{FAILED_WAIT, may_be_about_data};
use crate::script::errors::thrown::{Fallible, Thrown, problem_in};
use crate::script::limits::WAIT_TIMEOUT;
use crate::support::deadline::Backoff;
use crate::support::text;

#[export_module]
pub(super) mod functions {
    /// Calls the closure until it neither fails nor returns `false`, for up to 10 s, and returns
    /// its value. A closure that checks and changes nothing must give something, as for `wait_for`.
    /// It gives up at once on an unknown function, and on a request that may have been carried
    /// out. A key that a map lacks may be yet to come, so it is tried to the end.
    #[rhai_fn(return_raw)]
    pub fn eventually(context: NativeCallContext, attempt: FnPtr) -> Fallible<Dynamic> {
        until_it_holds(&Call::of(&context), WAIT_TIMEOUT, &attempt)
    }

    /// The same, with a time limit of its own.
    #[rhai_fn(name = "eventually", return_raw)]
    pub fn eventually_within(
        context: NativeCallContext,
        attempt: FnPtr,
        seconds: Dynamic,
    ) -> Fallible<Dynamic> {
        until_it_holds(&Call::of(&context), duration(&seconds)?, &attempt)
    }

    /// Calls the closure until it gives something, for up to 10 s, and returns that. `()`, `false`,
    /// an empty array and a refused `try_request` are nothing.
    #[rhai_fn(return_raw)]
    pub fn wait_for(context: NativeCallContext, look: FnPtr) -> Fallible<Dynamic> {
        until_it_gives(&Call::of(&context), WAIT_TIMEOUT, &look)
    }

    /// The same, with a time limit of its own.
    #[rhai_fn(name = "wait_for", return_raw)]
    pub fn wait_for_within(
        context: NativeCallContext,
        look: FnPtr,
        seconds: Dynamic,
    ) -> Fallible<Dynamic> {
        until_it_gives(&Call::of(&context), duration(&seconds)?, &look)
    }

    /// Pauses. To wait for something, use `eventually` or `wait_for`, which are quicker and surer.
    #[rhai_fn(return_raw)]
    pub fn sleep(context: NativeCallContext, seconds: f64) -> Fallible {
        Ok(Call::of(&context).deadline().sleep(duration(&seconds.into())?)?)
    }

    #[rhai_fn(name = "sleep", return_raw)]
    pub fn sleep_whole(context: NativeCallContext, seconds: i64) -> Fallible {
        sleep(context, seconds as f64)
    }
}

/// A script's number of seconds.
pub(super) fn duration(seconds: &Dynamic) -> Fallible<Duration> {
    let number = seconds.as_float().or_else(|_| seconds.as_int().map(|whole| whole as f64));
    let duration = number.ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    duration.ok_or_else(|| {
        Problem::mistake(format!("{seconds:?} is not a number of seconds"))
            .help("write it like 2 or 0.5")
            .into()
    })
}

fn until_it_holds(call: &Call, patience: Duration, attempt: &FnPtr) -> Fallible<Dynamic> {
    retry(call, patience, || {
        let actions = call.outcome().actions;
        let value = attempt.call_within_context::<Dynamic>(call.context, ())?;
        if value.as_bool() == Ok(false) {
            let problem =
                Problem::wrong_answer("the condition never became true").compared(true, false);
            return Err(problem
                .help("an `expect(…)` inside the closure would show the values")
                .into());
        }
        refuse_closure(&value)?;
        let only_looked = call.outcome().actions == actions;
        match describe_nothing(&value).filter(|_| only_looked) {
            Some(nothing) => {
                let problem = Problem::unchecked_data(format!(
                    "the closure of `eventually` checked nothing, and gave only {nothing}"
                ));
                Err(problem
                    .help("put an `expect(…)` in it, or have it return what it waits for")
                    .into())
            }
            None => Ok(value),
        }
    })
}

fn until_it_gives(call: &Call, patience: Duration, look: &FnPtr) -> Fallible<Dynamic> {
    retry(call, patience, || {
        let value = look.call_within_context::<Dynamic>(call.context, ())?;
        refuse_closure(&value)?;
        let Some(nothing) = describe_nothing(&value) else { return Ok(value) };
        let problem =
            Problem::wrong_answer("the closure never gave anything").compared("a value", nothing);
        Err(problem.help("to wait until an `expect(…)` holds, use `eventually`").into())
    })
}

fn refuse_closure(value: &Dynamic) -> Fallible {
    if !value.is_fnptr() {
        return Ok(());
    }
    let problem = Problem::mistake("the closure returned a closure, which nothing calls");
    Err(problem.help("take out one `||`, or call it with `.call()`").into())
}

/// What `value` is, if it cannot be what a wait was for.
fn describe_nothing(value: &Dynamic) -> Option<String> {
    let refusal = |reply: &Map| {
        let error = reply
            .get("error")
            .filter(|_| reply.get("ok").is_some_and(|ok| ok.as_bool() == Ok(false)))?;
        Some(text::excerpt(&format!("a refused request ({error})")))
    };
    match value {
        _ if value.is_unit() => Some("`()`".into()),
        _ if value.as_bool() == Ok(false) => Some("`false`".into()),

        _ if let Some(items) = value.read_lock::<Array>() => {
            items.is_empty().then(|| "an empty array".into())
        }
        _ => refusal(&*value.read_lock::<Map>()?),
    }
}

/// Makes attempts until one succeeds, one fails for good, or patience runs out.
pub(super) fn retry<T>(
    call: &Call,
    patience: Duration,
    attempt: impl Fn() -> Fallible<T>,
) -> Fallible<T> {
    let patience = call.wait_limit(patience);
    let backoff = Backoff::new(patience);
    let result = call.waiting(|| {
        for tries in 1.. {
            let error = match call.attempting(&attempt) {
                Err(error) if may_pass(&error) => error,
                settled => return settled,
            };
            call.clues().awaited = problem_in(&error);
            if !backoff.pause(&call.deadline())? {
                let note = format!("{:.1} s, {tries} tries", patience.as_secs_f64());
                let at = call.context.call_position();
                return Err(EvalAltResult::ErrorInFunctionCall(
                    FAILED_WAIT.into(),
                    note,
                    error,
                    at,
                )
                .into());
            }
        }
        unreachable!("patience runs out before the numbers do")
    });
    // If the case's own time has run out, its failure will want to show what was awaited.
    if call.deadline().check().is_ok() {
        call.clues().awaited = None;
    }
    call.note_check();
    result
}

/// Whether `error` could be about a state that is yet to come.
fn may_pass(error: &Thrown) -> bool {
    problem_in(error).map_or_else(|| may_be_about_data(error), |problem| !problem.lasting)
}
