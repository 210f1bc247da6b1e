//! A [`Problem`] crosses scripts as a plain map, inside Rhai's own error.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rhai::{Dynamic, EvalAltResult, Position};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::model::Problem;
use crate::nebula::ErrorCode;

pub(in crate::script) type Thrown = Box<EvalAltResult>;
pub(in crate::script) type Fallible<T = ()> = Result<T, Thrown>;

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

/// What was thrown, unless `error` is one of Rhai's own.
pub(in crate::script) fn problem_in(error: &EvalAltResult) -> Option<Problem> {
    let EvalAltResult::ErrorRuntime(value, _) = error.unwrap_inner() else { return None };
    let map = value.is_map().then(|| rhai::serde::from_dynamic::<Value>(value).ok()).flatten();
    Some(map.and_then(|map| Problem::deserialize(map).ok()).unwrap_or_else(|| {
        Problem::new(if value.is_unit() { "`throw`".into() } else { value.to_string() })
    }))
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

/// Keeps a bug in Rhai or in a native function from costing the run its report.
pub(in crate::script) fn contained<T>(work: impl FnOnce() -> Fallible<T>) -> Fallible<T> {
    let crashed = || {
        Problem::mistake("the engine failed inside this script")
            .help("please report it, with the script")
    };
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(crashed().into()))
}
