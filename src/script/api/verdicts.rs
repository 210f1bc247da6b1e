//! What decides and describes a script's result: recording, skipping, waiting and cleaning up.

use std::time::Duration;

use rhai::plugin::*;
use rhai::{FnPtr, Map};

use crate::script::explain::FAILED_WAIT;
use crate::script::json;
use crate::script::problem::{Fallible, Problem, Thrown, halt};
use crate::script::session::{Call, Callback};
use crate::support::deadline::Backoff;

pub(super) const DEFAULT_PATIENCE: Duration = Duration::from_secs(10);
const MAX_DEFERRED: usize = 1000;
const RESERVED_FIELDS: [&str; 4] = ["status", "duration_ms", "error", "reason"];

#[export_module]
pub(super) mod functions {
    /// Adds the map's entries to the case's fields in the report. Any JSON value will do, under
    /// any key but `status`, `duration_ms`, `error` and `reason`.
    #[rhai_fn(return_raw)]
    pub fn record(context: NativeCallContext, fields: Map) -> Fallible {
        for (key, value) in fields {
            if RESERVED_FIELDS.contains(&key.as_str()) {
                let taken = format!(
                    "`{key}` cannot be recorded: the report has a field of that name for every case"
                );
                return Err(Problem::misuse(taken).help("choose another name").into());
            }
            let value = json::to_value(&value)?;
            Call::of(&context).script().fields.insert(key.into(), value);
        }
        Ok(())
    }

    /// Ends the case as skipped. `defer` blocks still run.
    #[rhai_fn(return_raw)]
    pub fn skip(context: NativeCallContext, reason: &str) -> Fallible {
        Err(skipping(&Call::of(&context), reason.to_owned()))
    }

    /// Runs the closure when the script ends, however it ends. The last one deferred runs first,
    /// each gets 5 s, and each sees its variables as they were at the `defer`.
    #[rhai_fn(return_raw)]
    pub fn defer(context: NativeCallContext, mut clean_up: FnPtr) -> Fallible {
        let call = Call::of(&context);
        if call.script().cleaning_up {
            return Err(Problem::misuse("`defer` cannot be used here")
                .help("do the work directly")
                .into());
        }
        if call.script().deferred.len() >= MAX_DEFERRED {
            let problem = Problem::misuse(format!(
                "the script is over the limit of {MAX_DEFERRED} `defer` blocks"
            ));
            return Err(problem.help("defer one closure that has the loop in it").into());
        }
        // Closures made in a loop share its variable, and would all see its last value.
        for captured in clean_up.iter_curry_mut() {
            *captured = captured.flatten_clone();
        }
        let callback = Callback::new(&call, clean_up);
        call.script().deferred.push(callback);
        Ok(())
    }

    /// Calls the closure until it neither fails nor returns `false`, for up to 10 s, and returns
    /// its value. It gives up at once on a mistake in the script, and on a request that may have
    /// been carried out.
    #[rhai_fn(return_raw)]
    pub fn eventually(context: NativeCallContext, attempt: FnPtr) -> Fallible<Dynamic> {
        retry(&Call::of(&context), DEFAULT_PATIENCE, &attempt)
    }

    /// The same, with a time limit of its own.
    #[rhai_fn(name = "eventually", return_raw)]
    pub fn eventually_within(
        context: NativeCallContext,
        attempt: FnPtr,
        seconds: Dynamic,
    ) -> Fallible<Dynamic> {
        retry(&Call::of(&context), duration(&seconds)?, &attempt)
    }

    /// Requires the closure to fail, and returns the error: a map with `message`, `code` and
    /// `details`.
    #[rhai_fn(return_raw)]
    pub fn expect_error(context: NativeCallContext, action: FnPtr) -> Fallible<Dynamic> {
        match action.call_within_context::<Dynamic>(&context, ()) {
            Ok(value) => {
                let value = crate::support::text::excerpt(&format!("{value:?}"));
                let problem = Problem::new("expected an error, but there was none")
                    .compared("an error", value);
                Err(problem
                    .help("the action was allowed; check that the runtime should refuse it")
                    .into())
            }
            // An app that never started has refused nothing.
            Err(error) if Problem::has_code(&error, "launch_failed") => Err(error),
            Err(error) => {
                Problem::thrown(&error).map(|problem| json::to_dynamic(&problem)).ok_or(error)
            }
        }
    }

    /// The same, and the error must have this code.
    #[rhai_fn(name = "expect_error", return_raw)]
    pub fn expect_error_code(
        context: NativeCallContext,
        code: &str,
        action: FnPtr,
    ) -> Fallible<Dynamic> {
        let actual = match action.call_within_context::<Dynamic>(&context, ()) {
            Ok(_) => "no error".to_owned(),
            Err(error) => match Problem::thrown(&error).ok_or(error)? {
                problem if problem.code.as_deref() == Some(code) => {
                    return Ok(json::to_dynamic(&problem));
                }
                problem => problem.message,
            },
        };
        let problem = Problem::new(format!("expected the error `{code}`")).compared(code, actual);
        Err(problem.help("the trace in the artifacts folder has the request and its reply").into())
    }

    /// Pauses. To wait for something, use `eventually`, which is both quicker and surer.
    #[rhai_fn(return_raw)]
    pub fn sleep(context: NativeCallContext, seconds: f64) -> Fallible {
        Ok(Call::of(&context).deadline().sleep(duration(&seconds.into())?)?)
    }

    #[rhai_fn(name = "sleep", return_raw)]
    pub fn sleep_whole(context: NativeCallContext, seconds: i64) -> Fallible {
        sleep(context, seconds as f64)
    }
}

pub(super) fn skipping(call: &Call, reason: String) -> Thrown {
    call.script().skipped = Some(reason);
    halt()
}

/// A script's number of seconds.
pub(super) fn duration(seconds: &Dynamic) -> Fallible<Duration> {
    let number = seconds.as_float().or_else(|_| seconds.as_int().map(|whole| whole as f64));
    let duration = number.ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    duration.ok_or_else(|| {
        Problem::misuse(format!("{seconds:?} is not a number of seconds"))
            .help("write it like 2 or 0.5")
            .into()
    })
}

fn retry(call: &Call, patience: Duration, attempt: &FnPtr) -> Fallible<Dynamic> {
    call.waiting(patience, |patience| {
        let backoff = Backoff::new(patience);
        let mut tries = 0;
        loop {
            tries += 1;
            let error = match attempt.call_within_context::<Dynamic>(call.context, ()) {
                Ok(value) if value.as_bool() != Ok(false) => return Ok(value),
                Ok(_) => Problem::new("the condition never became true")
                    .compared(true, false)
                    .help("an `expect(…)` inside the closure would show the values")
                    .into(),
                Err(error) if may_pass(&error) => error,
                Err(error) => return Err(error),
            };
            if !backoff.pause(&call.deadline())? {
                let note = format!("{:.1} s, {tries} tries", patience.as_secs_f64());
                return Err(EvalAltResult::ErrorInFunctionCall(
                    FAILED_WAIT.into(),
                    note,
                    error,
                    call.context.call_position(),
                )
                .into());
            }
        }
    })
}

/// Whether `error` could be about a state that is yet to come.
fn may_pass(error: &EvalAltResult) -> bool {
    match error.unwrap_inner() {
        EvalAltResult::ErrorPropertyNotFound(..)
        | EvalAltResult::ErrorArrayBounds(..)
        | EvalAltResult::ErrorDotExpr(..) => true,
        other => Problem::thrown(other).is_some_and(|problem| !problem.lasting),
    }
}
