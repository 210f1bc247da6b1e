//! Waiting until a condition holds.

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
    /// its value. If the closure neither checks nor changes anything, it must return a value, as
    /// for `wait_for`. A missing map key is retried. An unknown function, or a failed request that
    /// may have taken effect, ends the wait at once.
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

    /// Calls the closure until it returns a value, for up to 10 s, and returns that value. `()`,
    /// `false`, an empty array and a refused `try_request` do not count.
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

    /// Pauses for this many seconds. To wait for something, `eventually` and `wait_for` are faster
    /// and more reliable.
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

fn until_it_holds(call: &Call, timeout: Duration, attempt: &FnPtr) -> Fallible<Dynamic> {
    retry(call, timeout, || {
        let actions = call.case_record().actions;
        let value = attempt.call_within_context::<Dynamic>(call.context, ())?;
        if value.as_bool() == Ok(false) {
            let problem =
                Problem::wrong_answer("the condition never became true").compared(true, false);
            return Err(problem
                .help("an `expect(…)` inside the closure would show the values")
                .into());
        }
        refuse_closure(&value)?;
        let only_looked = call.case_record().actions == actions;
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

fn until_it_gives(call: &Call, timeout: Duration, look: &FnPtr) -> Fallible<Dynamic> {
    retry(call, timeout, || {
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

/// Describes `value` if it is one of the empty values that do not end a wait.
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

/// Retries until an attempt succeeds, an attempt fails permanently, or the timeout passes.
pub(super) fn retry<T>(
    call: &Call,
    timeout: Duration,
    attempt: impl Fn() -> Fallible<T>,
) -> Fallible<T> {
    let timeout = call.wait_limit(timeout);
    let backoff = Backoff::new(timeout);
    let result = call.waiting(|| {
        for tries in 1.. {
            let error = match call.attempting(&attempt) {
                Err(error) if is_retryable(&error) => error,
                settled => return settled,
            };
            call.clues().awaited = problem_in(&error);
            if !backoff.pause(&call.deadline())? {
                let note = format!("{:.1} s, {tries} tries", timeout.as_secs_f64());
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
        unreachable!("the timeout passes before the counter overflows")
    });
    // If the case itself timed out, this is kept so that the failure can show what it was waiting
    // for.
    if call.deadline().check().is_ok() {
        call.clues().awaited = None;
    }
    call.note_check();
    result
}

/// Whether `error` might go away on a later attempt.
fn is_retryable(error: &Thrown) -> bool {
    problem_in(error).map_or_else(|| may_be_about_data(error), |problem| !problem.lasting)
}
