//! What decides and describes a case's result: recording, skipping, expected errors and clean-up.

use rhai::plugin::*;
use rhai::{Array, FnPtr, Map};

use super::waits::duration;
use crate::data::{ErrorCode, FAMILIES, Failure, Platform, Problem, ReportedCase, SkipReason};
use crate::script::call::Call;
use crate::script::callback::Callback;
use crate::script::case_state::Stop;
use crate::script::errors::thrown::{Fallible, problem_in};
use crate::script::json;
use crate::support::blame::Blame;
use crate::support::suggest::did_you_mean;
use crate::support::text;

const MAX_DEFERRED: usize = 1000;
const MAX_REASON_CHARS: usize = 16_000;

#[export_module]
pub(super) mod functions {
    /// Adds the map's entries to the case's fields in the report. Any JSON value will do, under
    /// any key but `status`, `duration_ms`, `error` and `reason`.
    #[rhai_fn(return_raw)]
    pub fn record(context: NativeCallContext, fields: Map) -> Fallible {
        let call = Call::of(&context);
        for (key, value) in fields {
            if ReportedCase::RESERVED.contains(&key.as_str()) {
                let taken = format!(
                    "`{key}` cannot be recorded: the report has a field of that name for every case"
                );
                return Err(Problem::mistake(taken).help("choose another name").into());
            }
            call.record_field(&key, json::to_value(&value)?)?;
        }
        Ok(())
    }

    /// Ends the case as skipped. `defer` blocks still run.
    #[rhai_fn(return_raw)]
    pub fn skip(context: NativeCallContext, reason: &str) -> Fallible {
        Err(Call::of(&context)
            .stop(Stop::Skip(SkipReason::Asked(text::clip(reason, MAX_REASON_CHARS)))))
    }

    /// The platform of this run: `"linux"`, `"macos"` or `"windows"`.
    pub fn platform() -> String {
        Platform::current().family()
    }

    /// Skips the case on any other platform.
    #[rhai_fn(return_raw)]
    pub fn only_on(context: NativeCallContext, family: &str) -> Fallible {
        only_on_any(context, vec![family.into()])
    }

    /// The same, for two.
    #[rhai_fn(name = "only_on", return_raw)]
    pub fn only_on_two(context: NativeCallContext, family: &str, other: &str) -> Fallible {
        only_on_any(context, vec![family.into(), other.into()])
    }

    #[rhai_fn(name = "only_on", return_raw)]
    pub fn only_on_three(context: NativeCallContext, a: &str, b: &str, c: &str) -> Fallible {
        only_on_any(context, vec![a.into(), b.into(), c.into()])
    }

    /// The same, for an array of them.
    #[rhai_fn(name = "only_on", return_raw)]
    pub fn only_on_any(context: NativeCallContext, families: Array) -> Fallible {
        let call = Call::of(&context);
        if families.is_empty() {
            let problem =
                Problem::mistake("`only_on` names no platform, so the case would never run");
            return Err(problem.help("to skip it everywhere, use `skip(\"why\")`").into());
        }
        let families: Vec<_> =
            families.iter().map(|name| name.to_string().to_lowercase()).collect();
        if let Some(unknown) = families.iter().find(|name| !FAMILIES.contains(&name.as_str())) {
            let problem = Problem::mistake(format!(
                "`{unknown}` is not a platform{}",
                did_you_mean(unknown, FAMILIES)
            ));
            return Err(problem.help("the platforms are linux, macos and windows").into());
        }
        match families.contains(&platform()) {
            true => Ok(()),
            false => Err(call.stop(Stop::Skip(SkipReason::OtherPlatform(families)))),
        }
    }

    /// Declares that a later check will fail, or a later request be refused. If so, the case is
    /// reported as a known failure and the run still passes. If the case passes instead, the run
    /// fails. A mistake in the script, a crash, a time-out or a failed clean-up still fails the
    /// case.
    #[rhai_fn(return_raw)]
    pub fn known_failure(context: NativeCallContext, reason: &str) -> Fallible {
        if reason.trim().is_empty() {
            let problem = Problem::mistake("a known failure needs a reason");
            return Err(problem
                .help("name the bug, so that a reader can tell when it is fixed")
                .into());
        }
        let call = Call::of(&context);
        refuse_in_clean_up(&call)?;
        let (at, record) = (call.location(), &mut call.case_record());
        // A failure that was recorded before this call must not count as the known one.
        if record.failures.is_empty() {
            record.known_failure = Some((text::clip(reason, MAX_REASON_CHARS), at));
            record.has_variants = false;
        }
        Ok(())
    }

    /// Sets the time limit of this case, and of each of its variants, counted from its start. It
    /// overrides `--timeout`.
    #[rhai_fn(return_raw)]
    pub fn timeout(context: NativeCallContext, seconds: Dynamic) -> Fallible {
        let (call, limit) = (Call::of(&context), duration(&seconds)?);
        refuse_in_clean_up(&call)?;
        if limit.is_zero() {
            return Err(Problem::mistake("a time limit must be above 0")
                .help("write it like 300")
                .into());
        }
        call.choose_time_limit(limit);
        Ok(())
    }

    /// Runs the closure when the case ends, however it ends. The last one deferred runs first,
    /// each gets 5 s, and each sees its variables as they were at the `defer`.
    #[rhai_fn(return_raw)]
    pub fn defer(context: NativeCallContext, mut clean_up: FnPtr) -> Fallible {
        let call = Call::of(&context);
        refuse_in_clean_up(&call)?;
        if call.resources().deferred.len() >= MAX_DEFERRED {
            let problem = Problem::mistake(format!(
                "the script is over the limit of {MAX_DEFERRED} `defer` blocks"
            ));
            return Err(problem.help("defer one closure that has the loop in it").into());
        }
        // Closures made in a loop share its variable, and would all see its last value.
        for captured in clean_up.iter_curry_mut() {
            *captured = captured.flatten_clone();
        }
        call.resources().deferred.push(Callback::new(&context, clean_up));
        Ok(())
    }

    /// Checks that the closure fails a check or has a request refused, and returns the error as a
    /// map with `message`, `code` and `details`. A crash, a missing method or a mistake in the
    /// script does not count.
    #[rhai_fn(return_raw)]
    pub fn expect_error(context: NativeCallContext, action: FnPtr) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        call.note_check();
        let error = match call.attempting(|| action.call_within_context::<Dynamic>(&context, ())) {
            Ok(value) => {
                let value = text::excerpt(&format!("{value:?}"));
                let problem = Problem::wrong_answer("expected an error, but there was none")
                    .compared("an error", value);
                return Err(problem
                    .help("the action was allowed; check that the runtime should refuse it")
                    .into());
            }
            Err(error) => error,
        };
        let problem = problem_in(&error)
            .filter(|problem| problem.blame == Blame::WrongAnswer)
            .ok_or(error)?;
        if problem.code == Some(ErrorCode::MethodNotFound) {
            let problem =
                Problem::mistake("the expected error is only that the method does not exist");
            let help = "if that is the point, write `expect_error(\"method_not_found\", || …)`; if \
                        not, start the case with `requires`";
            return Err(problem.help(help).into());
        }
        Ok(json::to_dynamic(&problem))
    }

    /// The same, but the error must have this code. This is the only way to expect a breakdown,
    /// such as `reply_lost`.
    #[rhai_fn(name = "expect_error", return_raw)]
    pub fn expect_error_code(
        context: NativeCallContext,
        code: &str,
        action: FnPtr,
    ) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        call.note_check();
        let other = match call.attempting(|| action.call_within_context::<Dynamic>(&context, ())) {
            Ok(_) => Problem::wrong_answer("no error"),
            Err(error) => match problem_in(&error) {
                Some(problem) if problem.code == Some(code.into()) => {
                    return Ok(json::to_dynamic(&problem));
                }
                Some(problem) if problem.blame.is_target() => problem,
                _ => return Err(error),
            },
        };
        let problem = Problem::blaming(other.blame, format!("expected the error `{code}`"));
        let help = "the trace in the artifacts folder has the request and its reply";
        Err(problem.compared(code, other.message).help(help).into())
    }

    // Replaces Rhai's own `exit`, which would end the case as passed whatever the value.
    #[rhai_fn(name = "exit", return_raw)]
    pub fn exit_with(context: NativeCallContext, value: Dynamic) -> Fallible {
        let call = Call::of(&context);
        let problem = if !value.is_unit() && value.as_int() != Ok(0) {
            let value = text::excerpt(&format!("{value:?}"));
            Problem::wrong_answer(format!("the script called `exit({value})`"))
                .help("`throw \"why\"` or an `expect(…)` would say what is wrong")
        } else if call.is_last_statement() {
            let problem =
                Problem::mistake("`exit` does nothing at the end of a script").help("take it out");
            let warning = Failure::warning(problem, call.location());
            call.case_record().warnings.push(warning);
            return Ok(());
        } else {
            Problem::mistake("`exit` ends the script early, so the rest of it is not checked")
                .help("to leave a case early, use `skip(\"why\")`")
        };
        Err(call.stop(Stop::Fail(Failure::new(problem, call.location()).into())))
    }

    #[rhai_fn(return_raw)]
    pub fn exit(context: NativeCallContext) -> Fallible {
        exit_with(context, Dynamic::UNIT)
    }
}

pub(super) fn refuse_in_clean_up(call: &Call) -> Fallible {
    if call.resources().clean_up_clock.is_none() {
        return Ok(());
    }
    let problem = Problem::mistake(format!("`{}` cannot be used here", call.context.fn_name()));
    Err(problem.help("a `defer` block does its work directly, in its 5 s").into())
}
