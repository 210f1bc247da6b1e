//! A [`Notebook`]: what is known about one launch, so that it need not be asked for again.

use std::any::Any;
use std::collections::HashMap;

use serde_json::Value;

#[derive(Default)]
pub(crate) struct Notebook {
    snapshot: Option<Value>,
    /// Whatever callers keep, by window, pane and key.
    pub(crate) notes: HashMap<(i64, i64, String), Box<dyn Any>>,
}

impl Notebook {
    /// Keeps the snapshot that `result` is or carries, unless a later one has come first.
    pub(super) fn read(&mut self, result: &Value) {
        let snapshot = result.get("snapshot").unwrap_or(result);
        let revision = |snapshot: &Value| snapshot["revision"].as_u64();
        if snapshot["windows"].is_array()
            && revision(snapshot) >= self.snapshot.as_ref().and_then(revision)
        {
            self.snapshot = Some(snapshot.clone());
        }
    }

    pub(crate) fn snapshot(&self) -> Option<Value> {
        self.snapshot.clone()
    }
}
