//! [`ReceivedInput`]: what a puppet has read, without the answers to its own status queries.

use std::collections::VecDeque;
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::puppet::protocol::MAX_BYTES;

pub(super) const STATUS_QUERY: &[u8] = b"\x1b[5n";
const STATUS_ANSWER: &[u8] = b"\x1b[0n";

static ANY_STATUS_QUERY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\x1b\[0*5(;[0-9;]*)?n").expect("valid"));

/// Who has asked for the terminal's status. A case that asks must get its answer.
#[derive(PartialEq)]
enum Asker {
    Case,
    Puppet,
}

#[derive(Default)]
pub(super) struct ReceivedInput {
    /// What the engine has not taken yet.
    new: Vec<u8>,
    taken: usize,
    is_over_limit: bool,
    /// The status queries that have had no answer yet. A terminal answers them in order.
    unanswered: VecDeque<Asker>,
}

impl ReceivedInput {
    /// Notes that `bytes` are about to be written, and then the puppet's own status query.
    pub(super) fn expect_status_after(&mut self, bytes: &[u8]) {
        self.unanswered.extend(ANY_STATUS_QUERY.find_iter(bytes).map(|_| Asker::Case));
        self.unanswered.push_back(Asker::Puppet);
    }

    pub(super) fn awaits_status(&self) -> bool {
        !self.unanswered.is_empty()
    }

    pub(super) fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.new.push(byte);
            if self.new.ends_with(STATUS_ANSWER)
                && self.unanswered.pop_front() == Some(Asker::Puppet)
            {
                self.new.truncate(self.new.len() - STATUS_ANSWER.len());
            }
        }
        if self.taken + self.new.len() > MAX_BYTES {
            // The end is kept, as it may be the start of an answer.
            self.new.drain(..self.new.len().saturating_sub(STATUS_ANSWER.len()));
            self.is_over_limit = true;
        }
    }

    /// The input since the last call, or `None` if there has been too much to keep.
    pub(super) fn take(&mut self) -> Option<Vec<u8>> {
        self.taken += self.new.len();
        Some(std::mem::take(&mut self.new)).filter(|_| !self.is_over_limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_answer_to_the_puppets_own_query_is_left_out_however_it_is_split() {
        let arriving = b"a\x1b[0nb\x1b[0nc\x1b[0n";
        for piece in 1..arriving.len() {
            let mut input = ReceivedInput::default();
            input.expect_status_after(b"x\x1b[5ny");
            assert!(input.awaits_status());
            arriving.chunks(piece).for_each(|bytes| input.add(bytes));
            assert!(!input.awaits_status());
            assert_eq!(input.take().unwrap(), b"a\x1b[0nbc\x1b[0n");
        }
    }

    #[test]
    fn input_over_the_limit_is_refused_and_not_cut() {
        let mut input = ReceivedInput { taken: MAX_BYTES - 1, ..ReceivedInput::default() };
        input.add(b"a");
        assert_eq!(input.take().unwrap(), b"a");
        input.add(b"b");
        assert_eq!(input.take(), None);
    }
}
