//! [`Reply`] is what a method returns for the server to send.

use std::sync::Arc;

use serde_json::Value;

use super::events::Subscription;
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::error::Result;
use crate::builtin::runtime::state::{RuntimeSnapshot, Workspace};

pub(crate) enum Reply {
    /// The result, as JSON text.
    Result(Arc<str>),
    /// The same, but the runtime exits after sending it.
    ResultThenExit(Arc<str>),
    Events(Subscription),
}

impl Reply {
    pub(super) fn json(result: &Value) -> Self {
        Self::Result(result.to_string().into())
    }

    /// Builds an object of these fields, followed by `snapshot`.
    pub(super) fn with_snapshot(fields: &[(&str, &Value)], snapshot: &RuntimeSnapshot) -> Self {
        let fields =
            String::from_iter(fields.iter().map(|(key, value)| format!(r#""{key}":{value},"#)));
        let result = format!(r#"{{{fields}"snapshot":{}}}"#, snapshot.json).into();
        if snapshot.is_last { Self::ResultThenExit(result) } else { Self::Result(result) }
    }
}

/// Makes a change, and replies with its result as `action` and with the snapshot after it.
pub(super) fn mutate(
    app: &App,
    change: impl FnOnce(&mut Workspace) -> Result<Value>,
) -> Result<Reply> {
    let (action, snapshot) = app.update(change)?;
    Ok(Reply::with_snapshot(&[("action", &action)], &snapshot))
}
