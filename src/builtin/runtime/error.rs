//! [`ApiError`] is the `error` field of a reply.

use serde::Serialize;
use serde_json::Value;

pub(super) type Result<T> = std::result::Result<T, ApiError>;

#[derive(Debug, Serialize, thiserror::Error, miette::Diagnostic)]
#[error("{message}")]
#[diagnostic(
    code(rhaiform::builtin::refused),
    help("the reply's `code` says what kind of refusal it is")
)]
pub(super) struct ApiError {
    code: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Box<Value>>,
}

impl ApiError {
    pub(super) fn new(code: &'static str, message: impl ToString) -> Self {
        Self { code, message: message.to_string(), details: None }
    }

    pub(super) fn invalid_params(message: impl ToString) -> Self {
        Self::new("invalid_params", message)
    }

    /// `what` completes "there is no …".
    pub(super) fn not_found(what: impl std::fmt::Display) -> Self {
        Self::new("target_not_found", format!("there is no {what}"))
    }

    pub(super) fn with_code(self, code: &'static str) -> Self {
        Self { code, ..self }
    }

    pub(super) fn with_details(self, details: Value) -> Self {
        Self { details: Some(Box::new(details)), ..self }
    }
}
