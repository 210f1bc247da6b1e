//! A [`Problem`]: what went wrong, wherever it did. It is also the map that `catch` receives.

use serde::Serialize;
use serde_json::Value;

use super::error_code::ErrorCode;
use crate::support::blame::{Blame, Blamed};

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Problem {
    pub(crate) message: String,
    pub(crate) code: Option<ErrorCode>,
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
    /// Whether the problem is permanent. Retrying is then useless or unsafe, so a wait gives up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) lasting: bool,
    pub(crate) blame: Blame,
    /// The code of the typed error that this was made from, such as `rhaiform::file`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) diagnostic: Option<String>,
}

impl Problem {
    /// A wait tries again after a wrong answer, and gives up on any other problem.
    pub(crate) fn blaming(blame: Blame, message: impl ToString) -> Self {
        Self {
            message: message.to_string(),
            code: None,
            details: Value::Null,
            expected: None,
            actual: None,
            evidence: None,
            help: None,
            lasting: blame != Blame::WrongAnswer,
            blame,
            diagnostic: None,
        }
    }

    pub(crate) fn wrong_answer(message: impl ToString) -> Self {
        Self::blaming(Blame::WrongAnswer, message)
    }

    pub(crate) fn breakdown(message: impl ToString) -> Self {
        Self::blaming(Blame::Breakdown, message)
    }

    pub(crate) fn mistake(message: impl ToString) -> Self {
        Self::blaming(Blame::Script, message)
    }

    /// The script used data that is missing or has the wrong type. A wait retries, because the data
    /// may still arrive. If it never does, the script is blamed for not checking first.
    pub(crate) fn unchecked_data(message: impl ToString) -> Self {
        Self { lasting: false, ..Self::mistake(message) }
    }

    pub(crate) fn cannot_check(message: impl ToString) -> Self {
        Self::blaming(Blame::Setup, message)
    }

    pub(crate) fn help(self, help: impl ToString) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    pub(crate) fn code(self, code: ErrorCode) -> Self {
        Self { code: Some(code), ..self }
    }

    pub(crate) fn compared(self, expected: impl ToString, actual: impl ToString) -> Self {
        Self { expected: Some(expected.to_string()), actual: Some(actual.to_string()), ..self }
    }

    /// Adds lines below any evidence that there is.
    pub(crate) fn add_evidence(&mut self, lines: &str) {
        let earlier = self.evidence.take().map(|earlier| earlier + "\n");
        self.evidence = Some(earlier.unwrap_or_default() + lines);
    }

    /// Whether a target that misbehaves could have led to this.
    pub(crate) fn may_come_from_target(&self) -> bool {
        self.blame.is_target() || !self.lasting
    }

    /// A name for this kind of problem, which stays the same from release to release.
    pub(crate) fn stable_code(&self) -> &str {
        self.diagnostic.as_deref().unwrap_or(match self.blame {
            Blame::WrongAnswer => "rhaiform::wrong_answer",
            Blame::Breakdown => "rhaiform::breakdown",
            Blame::Script => "rhaiform::mistake",
            Blame::Setup => "rhaiform::setup",
        })
    }
}

impl<E: Blamed> From<E> for Problem {
    fn from(error: E) -> Self {
        let (code, details) = error.script_code().unzip();
        Self {
            code: code.as_deref().map(ErrorCode::from),
            details: details.unwrap_or_default(),
            help: error.help().map(|help| help.to_string()),
            lasting: !error.can_retry(),
            diagnostic: error.code().map(|code| code.to_string()),
            ..Self::blaming(error.blame(), &error)
        }
    }
}
