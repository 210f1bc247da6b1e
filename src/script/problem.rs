//! A [`Problem`]: what native functions throw, and the map that `catch` receives.

use rhai::{Dynamic, EvalAltResult, Position};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::json;

pub(super) type Thrown = Box<EvalAltResult>;
pub(super) type Fallible<T = ()> = Result<T, Thrown>;

/// What went wrong. A script may throw a map with the same keys.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Problem {
    pub(crate) message: String,
    pub(crate) code: Option<String>,
    #[serde(default)]
    pub(crate) details: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) expected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) actual: Option<String>,
    /// Lines that show the cause, such as a diff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) evidence: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) help: Option<String>,
    /// Trying again is useless or unsafe, so `eventually` gives up at once.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) lasting: bool,
}

impl Problem {
    pub(crate) fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }

    /// A mistake in the script itself.
    pub(super) fn misuse(message: impl ToString) -> Self {
        Self::new(message).lasting()
    }

    pub(crate) fn help(self, help: impl ToString) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    pub(super) fn code(self, code: &str) -> Self {
        Self { code: Some(code.to_owned()), ..self }
    }

    pub(super) fn compared(self, expected: impl ToString, actual: impl ToString) -> Self {
        Self { expected: Some(expected.to_string()), actual: Some(actual.to_string()), ..self }
    }

    pub(super) fn lasting(self) -> Self {
        Self { lasting: true, ..self }
    }

    /// What was thrown, unless `error` is one of Rhai's own.
    pub(super) fn thrown(error: &EvalAltResult) -> Option<Self> {
        let EvalAltResult::ErrorRuntime(value, _) = error.unwrap_inner() else { return None };
        let problem = json::to_value(value)
            .ok()
            .filter(Value::is_object)
            .and_then(|map| Self::deserialize(map).ok());
        Some(problem.unwrap_or_else(|| {
            Self::new(if value.is_unit() { "`throw`".into() } else { value.to_string() })
        }))
    }

    pub(super) fn has_code(error: &EvalAltResult, code: &str) -> bool {
        Self::thrown(error).is_some_and(|problem| problem.code.as_deref() == Some(code))
    }
}

impl From<Problem> for Thrown {
    fn from(problem: Problem) -> Self {
        EvalAltResult::ErrorRuntime(json::to_dynamic(&problem), Position::NONE).into()
    }
}

/// Ends the script past any `catch`. The session knows why.
pub(super) fn halt() -> Thrown {
    EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
}
