//! A [`Fault`]: what a script in `faults/` has set up to make a correct runtime look broken.

use serde_json::Value;

use super::callback::Callback;
use crate::data::ErrorCode;
use crate::nebula::FrameKind;

#[derive(Default)]
pub(super) struct Fault {
    /// The case that must notice.
    pub(super) case: Option<String>,
    /// Words that the failure must contain, so that an unrelated failure does not count as a catch.
    pub(super) symptom: Option<String>,
    pub(super) hooks: Vec<(String, Callback)>,
    pub(super) filters: Vec<(FrameKind, Callback)>,
    pub(super) on_restart: Vec<Callback>,
    /// Whether it has made any difference.
    pub(super) fired: bool,
    pub(super) request: Option<Intercepted>,
}

/// The request that an `intercept` closure is answering.
pub(super) struct Intercepted {
    pub(super) method: String,
    /// The params of each `forward`, with its result or its error's code.
    pub(super) forwarded: Vec<(Value, Result<Value, Option<ErrorCode>>)>,
}
