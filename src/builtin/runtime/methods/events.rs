//! `events.subscribe`: a [`Subscription`] keeps its connection and is sent every new snapshot.

use std::io;
use std::io::Write;
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;

use serde::Deserialize;
use serde_json::json;

use crate::builtin::runtime::app::App;
use crate::builtin::runtime::wire;

const MAX_QUEUED_SNAPSHOTS: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Subscription {
    since_revision: Option<u64>,
}

impl Subscription {
    /// Acknowledges request `id`, then sends events until the client leaves or falls behind.
    pub(crate) fn stream(self, app: &App, id: &str, mut stream: &TcpStream) -> io::Result<()> {
        static LAST_ID: AtomicU64 = AtomicU64::new(0);
        let (queue, snapshots) = mpsc::sync_channel(MAX_QUEUED_SNAPSHOTS);
        let connection = stream.try_clone()?;
        let _watch = app.watch(move |_, snapshot| {
            let keeps_up = queue.try_send(snapshot.clone()).is_ok();
            if !keeps_up {
                // This also unblocks a write that is waiting for this client.
                let _ = connection.shutdown(Shutdown::Both);
            }
            keeps_up
        });

        let current = snapshots.recv().map_err(io::Error::other)?;
        let acknowledgement = json!({
            "subscription_id": LAST_ID.fetch_add(1, Ordering::Relaxed) + 1,
            "current_revision": current.revision,
        });
        stream.set_nodelay(true)?;
        stream.write_all(wire::success(id, &acknowledgement.to_string()).as_bytes())?;
        stream.set_write_timeout(None)?;

        let is_unseen = self.since_revision.is_none_or(|seen| seen < current.revision);
        for snapshot in is_unseen.then_some(current).into_iter().chain(snapshots) {
            stream.write_all(wire::event(snapshot.revision, &snapshot.json).as_bytes())?;
        }
        Ok(())
    }
}
