//! A [`LaunchCache`] holds what is known about one launch, so that it need not be requested again.

use std::any::Any;
use std::collections::HashMap;

use serde_json::Value;

use super::tab_identity::TabHistory;

#[derive(Default)]
pub(crate) struct LaunchCache {
    snapshot: Option<Value>,
    pub(crate) tabs: TabHistory,
    /// The values that scripts store with `note`, by window id, pane id and key.
    pub(crate) notes: HashMap<(i64, i64, String), Box<dyn Any>>,
}

impl LaunchCache {
    /// Stores the snapshot in `result`, if it has one, unless a newer revision is already stored.
    pub(super) fn update(&mut self, result: &Value) {
        let snapshot = result.get("snapshot").unwrap_or(result);
        self.tabs.update(snapshot);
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
