//! Shows a pane's screen for `:screen`, and a runtime's changes for `:events`.

use std::time::Duration;

use serde_json::{Value, json};

use super::changes::Changes;
use crate::Deadline;
use crate::nebula::{Driver, DriverError, Reply, Subscription};
use crate::support::deadline::Backoff;
use crate::support::output::{FAINT, NOTABLE, say};
use crate::support::text;

/// How long a shell that has only just started may take to print its prompt.
const PROMPT_TIMEOUT: Duration = Duration::from_secs(2);

/// Prints the pane with this id, or else the focused one.
pub(super) fn show_screen(
    app: &Driver,
    pane: Option<i64>,
    deadline: &Deadline,
) -> Result<(), DriverError> {
    let focused = || {
        let pane =
            app.snapshot(deadline)?.current_window().and_then(|window| window.current_pane());
        pane.ok_or_else(|| DriverError::Gone("a pane".into()))
    };
    let (pane, backoff) = (pane.map_or_else(focused, Ok)?, Backoff::new(PROMPT_TIMEOUT));
    let rows = loop {
        let read = app.request(deadline, "pane.read", &json!({ "pane_id": pane }))?;
        let rows = read["text"].as_str().unwrap_or_default().trim_end();
        if !rows.is_empty() || !backoff.pause(deadline)? {
            break text::visible(rows);
        }
    };
    say(format!("{FAINT}┌ pane {pane}{FAINT:#}"));
    rows.lines().for_each(|row| say(format!("{FAINT}│{FAINT:#} {row}")));
    Ok(())
}

/// Subscribes to events, and prints what each one changed.
pub(super) struct EventPrinter {
    subscription: Subscription,
    changes: Changes,
}

impl EventPrinter {
    pub(super) fn start(app: &Driver, deadline: &Deadline) -> Result<Self, DriverError> {
        let opened = app.client()?.open("events.subscribe", &json!({}), deadline);
        let subscription =
            opened.and_then(|(reply, subscription)| reply.result::<Value>().map(|_| subscription));
        Ok(Self { subscription: subscription.map_err(failed)?, changes: Changes::default() })
    }

    /// Prints the next event, and returns whether one came within `timeout`.
    pub(super) fn show_next(
        &mut self,
        timeout: Duration,
        deadline: &Deadline,
    ) -> Result<bool, DriverError> {
        let frame = self.subscription.next(timeout, deadline).map_err(failed)?;
        let Some(event) = frame.as_ref().map(Reply::json::<Value>).transpose().map_err(failed)?
        else {
            return Ok(false);
        };
        let changes = text::visible(&self.changes.describe(&event["data"]));
        say(format!("{NOTABLE}revision {}{NOTABLE:#}\n{changes}", event["revision"]));
        Ok(true)
    }
}

fn failed(cause: crate::nebula::ClientError) -> DriverError {
    DriverError::of_request("events.subscribe", cause)
}
