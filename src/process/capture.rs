//! [`Capture`]: drains a child's stream in the background, in bounded memory.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::sync::watch;

use crate::Deadline;
use crate::support::deadline::BACKGROUND;
use crate::support::files::MIB;

/// A stream went over its limit, given here in bytes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Overflow(usize);

/// The text follows the program's name in an error message.
impl std::fmt::Display for Overflow {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "wrote more than the limit of {} MiB to one stream", self.0 / MIB)
    }
}

#[derive(Default)]
struct Captured {
    head: Vec<u8>,
    /// How many bytes were dropped between the head and the tail.
    left_out: usize,
    tail: VecDeque<u8>,
    overflow: Option<Overflow>,
}

impl Captured {
    fn push(&mut self, bytes: &[u8], keep: usize) {
        let (head, tail) = bytes.split_at(bytes.len().min(keep / 2 - self.head.len()));
        self.head.extend(head);
        self.tail.extend(tail);
        let excess = (self.head.len() + self.tail.len()).saturating_sub(keep);
        self.tail.drain(..excess);
        self.left_out += excess;
    }

    fn text(&self) -> String {
        let (mut bytes, mut tail) = (self.head.clone(), Vec::from(self.tail.clone()));
        if self.left_out > 0 {
            // Cut between words, because part of a token might not be recognised and redacted.
            let end = bytes.iter().rposition(u8::is_ascii_whitespace).unwrap_or(bytes.len());
            let start = tail.iter().position(u8::is_ascii_whitespace).map_or(0, |at| at + 1);
            let left_out = bytes.drain(end..).len() + self.left_out + tail.drain(..start).len();
            bytes.extend(format!("\n[{left_out} bytes left out]\n").bytes());
        }
        bytes.extend(tail);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

#[derive(Clone)]
pub(crate) struct Capture(watch::Receiver<Captured>);

impl Capture {
    /// Keeps at most `keep` bytes of `stream`, and closes it once it has sent more than `limit`.
    ///
    /// It keeps the start and the end, because a crash gives its reason at one or the other.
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
                sender.send_modify(|captured| captured.push(&chunk[..read], keep));
            }
        });
        Self(receiver)
    }

    /// What has been kept so far.
    pub(crate) fn text(&self) -> String {
        self.0.borrow().text()
    }

    /// Returns the bytes kept so far, except the first `skipped`.
    pub(crate) fn bytes_after(&self, skipped: usize) -> Vec<u8> {
        let Captured { head, tail, .. } = &*self.0.borrow();
        head.iter().chain(tail).skip(skipped).copied().collect()
    }

    /// Waits briefly for a stopped process's remaining output, then returns all that was kept.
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

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(pieces: &[&str], keep: usize) -> String {
        let mut captured = Captured::default();
        pieces.iter().for_each(|piece| captured.push(piece.as_bytes(), keep));
        captured.text()
    }

    #[test]
    fn a_short_stream_is_kept_whole_even_if_a_character_spans_head_and_tail() {
        assert_eq!(kept(&["ab", "项", "cd"], 7), "ab项cd");
    }

    #[test]
    fn a_long_stream_keeps_whole_words_at_both_ends() {
        let pieces = ["panic: why\nsecret", &"x".repeat(1000), "secret\nthe end\n"];
        assert_eq!(kept(&pieces, 28), "panic: why\n[1014 bytes left out]\nthe end\n");
    }
}
