//! What the runtime looked like at a failure, read before any clean-up changes it.

use std::time::Duration;

use serde_json::{Value, json};

use super::context::ScriptContext;
use crate::Deadline;
use crate::data::{Activity, Exchange, PaneContents};
use crate::nebula::RuntimeSnapshot;

/// Short, since the runtime may be what hung, and clean-up is waiting.
const EVIDENCE_TIMEOUT: Duration = Duration::from_millis(1000);
const EVIDENCE_ROWS: usize = 200;

/// Reports the snapshot and every pane's text, and returns the pane that the script last used.
pub(super) fn gather(context: &ScriptContext) -> Option<PaneContents> {
    let client = context.case().clues.last_app.as_ref()?.client().ok();
    let deadline = Deadline::after(EVIDENCE_TIMEOUT);
    let ask = |method, params: Value| client.as_ref()?.request(method, &params, &deadline).ok();

    let mut panes = Vec::new();
    if let Some(snapshot) =
        ask("runtime.snapshot", json!({})).and_then(|json| RuntimeSnapshot::read(json).ok())
    {
        panes.extend(snapshot.panes().filter_map(|(_, pane)| {
            contents(&ask("pane.read", json!({ "pane_id": pane.id, "lines": EVIDENCE_ROWS }))?)
        }));
        context.emit(Activity::Evidence { snapshot: snapshot.json, panes: panes.clone() });
    }
    let last = context.case().clues.last_at_pane.take()?;
    let pane_id = &last.params["pane_id"];
    let is_answering = !panes.is_empty();
    let pane =
        as_read(&last).or_else(|| panes.into_iter().find(|pane| *pane_id == pane.pane_id))?;
    let with_cells = is_answering
        .then(|| ask("pane.read", json!({ "pane_id": pane_id, "screen": true })))
        .flatten();
    Some(PaneContents { cells: with_cells.and_then(|read| read.get("screen").cloned()), ..pane })
}

/// What the script itself saw, which may have changed since.
fn as_read(exchange: &Exchange) -> Option<PaneContents> {
    let reply = exchange.reply.as_ref().filter(|_| exchange.method == "pane.read")?;
    contents(&serde_json::from_str::<Value>(reply).ok()?["result"])
}

fn contents(read: &Value) -> Option<PaneContents> {
    let (pane_id, text) = (read["pane_id"].as_i64()?, read["text"].as_str()?.to_owned());
    Some(PaneContents { pane_id, text, has_older_rows: read["truncated"] == true, cells: None })
}
