//! What the runtime looked like at a failure, read before any clean-up changes it.

use std::time::Duration;

use serde_json::{Value, json};

use super::session::Session;
use super::{Activity, Screen};
use crate::Deadline;
use crate::support::json::items;

/// Short, since the runtime may be what hung, and clean-up is waiting.
const EVIDENCE_TIMEOUT: Duration = Duration::from_millis(700);
const EVIDENCE_ROWS: usize = 200;

fn all_panes(snapshot: &Value) -> impl Iterator<Item = &Value> {
    items(&snapshot["windows"])
        .flat_map(|window| items(&window["tabs"]))
        .flat_map(|tab| items(&tab["panes"]))
}

impl Session {
    /// Reports the snapshot and every pane's text, and returns the pane that the script last used.
    pub(super) fn gather_evidence(&self) -> Option<Screen> {
        let client = match &*self.runtime.borrow() {
            Some(Ok(runtime)) if self.script.borrow().used_app => runtime.client().ok(),
            _ => None,
        };
        let deadline = Deadline::after(EVIDENCE_TIMEOUT);
        let ask = |method, params: Value| client.as_ref()?.request(method, &params, &deadline).ok();
        let mut screens = Vec::new();
        if let Some(snapshot) = ask("runtime.snapshot", json!({})) {
            screens.extend(all_panes(&snapshot).filter_map(|pane| {
                let read =
                    ask("pane.read", json!({ "pane_id": pane["id"], "lines": EVIDENCE_ROWS }))?;
                Some(Screen {
                    pane_id: pane["id"].as_u64()?,
                    text: read["text"].as_str()?.to_owned(),
                })
            }));
            self.emit(&Activity::Evidence { snapshot: &snapshot, screens: &screens });
        }
        let script = self.script.borrow();
        script
            .last_read
            .clone()
            .or_else(|| screens.into_iter().find(|screen| Some(screen.pane_id) == script.last_pane))
    }
}
