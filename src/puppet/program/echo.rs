//! [`Echo`] picks the printable text out of a puppet's input, leaving out keys and answers.

use std::time::{Duration, Instant};

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
/// An escape byte that nothing follows within this time is the Escape key.
const SEQUENCE_GAP: Duration = Duration::from_millis(50);

/// Where in a control sequence the input is.
#[derive(Default, Clone, Copy)]
enum InputPosition {
    #[default]
    InText,
    AfterEscape(Instant),
    /// After `ESC [` or `ESC O`, up to a letter or the like.
    InSequence,
    /// After `ESC ]` or `ESC P`, up to a bell or `ESC \`.
    InString,
}

#[derive(Default)]
pub(super) struct Echo {
    pub(super) is_on: bool,
    position: InputPosition,
}

impl Echo {
    /// What to write back for `input`. It must see all input, even while it is off.
    pub(super) fn printable(&mut self, input: &[u8], now: Instant) -> Vec<u8> {
        use InputPosition::*;
        if matches!(self.position, AfterEscape(at) if now - at > SEQUENCE_GAP) {
            self.position = InText;
        }
        let mut printable = Vec::new();
        for &byte in input {
            self.position = match (self.position, byte) {
                (_, ESCAPE) => AfterEscape(now),
                (AfterEscape(_), b'[' | b'O') => InSequence,
                (AfterEscape(_), b']' | b'P') => InString,
                (AfterEscape(_), _) | (InSequence, b'@'..=b'~') | (InString, BELL) => InText,
                (InText, _) if self.is_on && !byte.is_ascii_control() => {
                    printable.push(byte);
                    InText
                }
                (position, _) => position,
            };
        }
        printable
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_answers_and_paste_brackets_are_not_echoed() {
        let input = "a\x1b[C\x1bOAb\r\x1b[0n\x1b[200~中 c\x1b[201~\x1b]11;rgb:0/0/0\x1b\\d\x7f";
        let (mut echo, now) = (Echo { is_on: true, ..Echo::default() }, Instant::now());
        let echoed = Vec::from_iter(input.bytes().flat_map(|byte| echo.printable(&[byte], now)));
        assert_eq!(String::from_utf8(echoed).unwrap(), "ab中 cd");
    }

    #[test]
    fn text_after_the_escape_key_is_echoed() {
        let (mut echo, now) = (Echo { is_on: true, ..Echo::default() }, Instant::now());
        echo.printable(b"\x1b", now);
        assert_eq!(echo.printable(b"Open", now + 2 * SEQUENCE_GAP), b"Open");
    }
}
