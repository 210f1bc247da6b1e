//! [`Reply`]: what a method gives the server to send.

use std::sync::Arc;

use serde_json::Value;

use super::events::Subscription;
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::fault::Result;
use crate::builtin::runtime::model::{Snapshot, Workspace};

pub(crate) enum Reply {
    /// JSON text.
    Result(Arc<str>),
    /// Likewise, and once it is sent the runtime exits.
    Farewell(Arc<str>),
    Events(Subscription),
}

impl Reply {
    pub(super) fn json(result: &Value) -> Self {
        Self::Result(result.to_string().into())
    }

    /// `{"<key>": value, "snapshot": snapshot}`
    pub(super) fn with_snapshot(key: &str, value: &Value, snapshot: &Snapshot) -> Self {
        let result = format!(r#"{{"{key}":{value},"snapshot":{}}}"#, snapshot.json).into();
        if snapshot.is_last { Self::Farewell(result) } else { Self::Result(result) }
    }
}

/// Makes a change, and replies with the `action` that it gives and the snapshot after it.
pub(super) fn mutate(
    app: &App,
    change: impl FnOnce(&mut Workspace) -> Result<Value>,
) -> Result<Reply> {
    let (action, snapshot) = app.update(change)?;
    Ok(Reply::with_snapshot("action", &action, &snapshot))
}
