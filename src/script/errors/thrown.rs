//! A [`Problem`] is thrown through scripts as a plain map, inside Rhai's own error.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rhai::{Dynamic, EvalAltResult, Position};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Stopped;
use crate::data::{ErrorCode, Problem};
use crate::support::blame::Blame;
use crate::support::difference::show;

pub(in crate::script) type Thrown = Box<EvalAltResult>;
pub(in crate::script) type Fallible<T = ()> = Result<T, Thrown>;

pub(in crate::script) const USE_EXPECT: &str =
    "a value decides nothing; check it, as in `expect(a).to_equal(b);`";

impl From<Problem> for Thrown {
    fn from(problem: Problem) -> Self {
        let map = rhai::serde::to_dynamic(json!(problem)).expect("JSON converts");
        EvalAltResult::ErrorRuntime(map, Position::NONE).into()
    }
}

impl From<Box<Problem>> for Thrown {
    fn from(problem: Box<Problem>) -> Self {
        (*problem).into()
    }
}

/// Lets `?` throw each of these errors. A time-out or Ctrl-C halts the script instead.
macro_rules! throwable {
    ($($error:ty),*) => {$(
        impl From<$error> for Thrown {
            fn from(error: $error) -> Self {
                if Stopped::is_cause_of(&error) { halt() } else { Problem::from(error).into() }
            }
        }
    )*};
}

throwable!(
    crate::FileError,
    crate::Stopped,
    crate::fidelity::FidelityError,
    crate::nebula::DiscoveryError,
    crate::nebula::DriverError,
    crate::nebula::InvalidId,
    crate::nebula::ScreenError,
    crate::process::ProcessError,
    crate::process::ScratchError,
    crate::provenance::HashError,
    crate::provenance::ProvenanceError,
    crate::screens::ScreenHuntError
);

/// What was thrown, unless `error` is one of Rhai's own.
pub(in crate::script) fn problem_in(error: &EvalAltResult) -> Option<Problem> {
    let EvalAltResult::ErrorRuntime(value, _) = error.unwrap_inner() else { return None };
    let map = value.is_map().then(|| rhai::serde::from_dynamic::<Value>(value).ok()).flatten();
    Some(map.as_ref().and_then(problem_in_map).unwrap_or_else(|| {
        Problem::wrong_answer(if value.is_unit() { "`throw`".into() } else { value.to_string() })
    }))
}

/// Reads a map that the engine threw, or one that a script wrote with any values in it.
fn problem_in_map(map: &Value) -> Option<Problem> {
    let text = |key| map.get(key).map(|it| it.as_str().map_or_else(|| show(it), str::to_owned));
    // `catch` turns one of Rhai's own errors into a map, which the script may throw again.
    let is_from_rhai = map["error"].as_str().is_some_and(|name| name.starts_with("Error"));
    let unstated = if is_from_rhai { Blame::Script } else { Blame::WrongAnswer };
    let blame = Blame::deserialize(&map["blame"]).unwrap_or(unstated);
    let message =
        text("message").or_else(|| text("expected").map(|_| "the values differ".into()))?;
    Some(Problem {
        code: text("code").filter(|_| !map["code"].is_null()).as_deref().map(ErrorCode::from),
        details: map["details"].clone(),
        expected: text("expected"),
        actual: text("actual"),
        evidence: text("evidence"),
        help: text("help"),
        lasting: map["lasting"] == true,
        diagnostic: text("diagnostic"),
        ..Problem::blaming(blame, message)
    })
}

pub(in crate::script) fn code_of(error: &EvalAltResult) -> Option<ErrorCode> {
    problem_in(error)?.code
}

/// `error` with another next step, if it has this code.
pub(in crate::script) fn with_help_for(code: ErrorCode, help: &str, error: Thrown) -> Thrown {
    match problem_in(&error).filter(|problem| problem.code == Some(code)) {
        Some(problem) => problem.help(help).into(),
        None => error,
    }
}

/// Ends the script past any `catch`. The case's state says why.
pub(in crate::script) fn halt() -> Thrown {
    EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
}

pub(in crate::script) fn no_matcher() -> Problem {
    Problem::mistake("this `expect(…)` has no matcher, so it checks nothing")
        .help("finish it, as in `expect(x).to_equal(y)` or `expect(x).to_be_true()`")
}

pub(in crate::script) fn nothing_checked() -> Problem {
    Problem::mistake("nothing was checked")
        .help("add an `expect(…)`, or end the case with `skip(\"why\")`")
}

/// Fails if code ends in `false` or a closure, which looks like a check but is not one. `what`
/// names the code.
pub(in crate::script) fn refuse_unused_result(what: &str, value: &Dynamic) -> Fallible {
    let (value, help) = match value {
        _ if value.as_bool() == Ok(false) => ("`false`", USE_EXPECT),
        _ if value.is_fnptr() => ("a closure", "take the `||` out, or call it with `.call()`"),
        _ => return Ok(()),
    };
    let problem =
        Problem::mistake(format!("{what} ends in {value}, but nothing was checked by that"));
    Err(problem.help(help).into())
}

/// Turns a panic in Rhai or in a native function into an error, so that the run still writes its
/// report.
pub(in crate::script) fn catch_panic<T>(work: impl FnOnce() -> Fallible<T>) -> Fallible<T> {
    let crashed = || {
        Problem::mistake("the engine failed inside this script")
            .help("please report it, with the script")
    };
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(crashed().into()))
}
