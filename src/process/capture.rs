//! [`Capture`]: drains a child's stream in the background, in bounded memory.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::sync::watch;

use crate::Deadline;
use crate::support::deadline::BACKGROUND;
use crate::support::files::MIB;

/// A stream went over its limit, given here in bytes.
#[derive(Debug, Clone, Copy, thiserror::Error)]
#[error("wrote more than the limit of {} MiB to one stream", .0 / MIB)]
pub(crate) struct Overflow(usize);

#[derive(Default)]
struct Captured {
    tail: VecDeque<u8>,
    overflow: Option<Overflow>,
}

#[derive(Clone)]
pub(crate) struct Capture(watch::Receiver<Captured>);

impl Capture {
    /// Keeps the last `keep` bytes of `stream`, and closes it once it has sent over `limit`.
    pub(crate) fn start(
        stream: Option<impl AsyncRead + Unpin + Send + 'static>,
        keep: usize,
        limit: usize,
    ) -> Self {
        let (sender, receiver) = watch::channel(Captured::default());
        BACKGROUND.spawn(async move {
            let Some(mut stream) = stream else { return };
            let (mut chunk, mut total) = (vec![0; 32 * 1024], 0);
            while let Ok(read @ 1..) = stream.read(&mut chunk).await {
                total += read;
                if total > limit {
                    return sender
                        .send_modify(|captured| captured.overflow = Some(Overflow(limit)));
                }
                sender.send_modify(|Captured { tail, .. }| {
                    tail.extend(&chunk[..read]);
                    tail.drain(..tail.len().saturating_sub(keep));
                });
            }
        });
        Self(receiver)
    }

    /// What has been kept so far.
    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&Vec::from(self.0.borrow().tail.clone())).into_owned()
    }

    /// What has been kept, after a moment for the last words of a stopped process to arrive.
    pub(crate) fn final_text(&self) -> String {
        let mut stream = self.0.clone();
        let _ = Deadline::after(Duration::from_millis(500))
            .block_on(async { while stream.changed().await.is_ok() {} });
        self.text()
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.0.has_changed().is_err()
    }

    pub(crate) fn overflow(&self) -> Option<Overflow> {
        self.0.borrow().overflow
    }

    /// Resolves if the stream goes over its limit, and otherwise never.
    pub(crate) async fn overflowed(&self) -> Overflow {
        let _ = self.0.clone().wait_for(|captured| captured.overflow.is_some()).await;
        match self.overflow() {
            Some(overflow) => overflow,
            None => std::future::pending().await,
        }
    }
}
