//! Keeps the runtimes' tokens out of all that a run prints or saves.
//!
//! A token is often broken up by the time it is written: a pane wraps it, a message truncates it,
//! or a screen stores it cell by cell. So any long enough piece of a token is hidden.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::{LazyLock, PoisonError, RwLock};

use regex::Regex;

const PLACEHOLDER: &str = "[token]";
/// A shorter piece of a token could just as well be ordinary text.
const PIECE_BYTES: usize = 8;

type Pieces = HashSet<[u8; PIECE_BYTES]>;

/// Every substring of [`PIECE_BYTES`] bytes of every registered token.
static PIECES: LazyLock<RwLock<Pieces>> = LazyLock::new(RwLock::default);
static LONG_HEX: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9a-fA-F]{8,}").expect("valid"));
/// Matches a screen cell's text: a JSON string of one hex digit, whose quotes may be escaped.
static CELL_TEXT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""[0-9a-fA-F]\\*""#).expect("valid"));

/// Hides `token`, which is hex digits, for the rest of this process.
pub(crate) fn register(token: &str) {
    // A token of one repeated digit is a test's deliberately wrong token, and would match ordinary
    // data.
    if token.bytes().any(|digit| token.as_bytes()[0] != digit) {
        let mut pieces = PIECES.write().unwrap_or_else(PoisonError::into_inner);
        pieces.extend(token.as_bytes().array_windows().copied());
    }
}

/// `text` with `[token]` for each piece of a token, and `*` for each cell that holds a part of one.
pub(crate) fn redact(text: &str) -> Cow<'_, str> {
    let mut redacted = Cow::Borrowed(text);
    let cells = Vec::from_iter(CELL_TEXT.find_iter(text).map(|found| found.start() + 1));
    let digits = Vec::from_iter(cells.iter().map(|&at| text.as_bytes()[at]));
    for at in find(&digits).into_iter().flatten().map(|index| cells[index]) {
        redacted.to_mut().replace_range(at..=at, "*");
    }

    let in_run = |run: regex::Match| {
        let (start, found) = (run.start(), find(run.as_str().as_bytes()));
        found.into_iter().map(move |range| start + range.start..start + range.end)
    };
    for range in Vec::from_iter(LONG_HEX.find_iter(text).flat_map(in_run)).into_iter().rev() {
        redacted.to_mut().replace_range(range, PLACEHOLDER);
    }
    redacted
}

/// Puts `*` in each of a screen's cells that holds a part of a token, however the rows wrap.
pub(crate) fn mask<'a>(cells: impl Iterator<Item = &'a mut String>) {
    let mut cells = Vec::from_iter(cells);
    let digits = Vec::from_iter(cells.iter().map(|text| text.bytes().next().unwrap_or(b' ')));
    for index in find(&digits).into_iter().flatten() {
        *cells[index] = "*".into();
    }
}

/// Finds the pieces of tokens in `bytes`, and merges those that overlap.
fn find(bytes: &[u8]) -> Vec<Range<usize>> {
    let pieces = PIECES.read().unwrap_or_else(PoisonError::into_inner);
    let mut found: Vec<Range<usize>> = Vec::new();
    for (start, _) in bytes.array_windows().enumerate().filter(|(_, it)| pieces.contains(*it)) {
        match found.last_mut().filter(|last| last.end > start) {
            Some(last) => last.end = start + PIECE_BYTES,
            None => found.push(start..start + PIECE_BYTES),
        }
    }
    // A few decimal digits are more likely a number, and hiding one would break the JSON around it.
    found.retain(|range| {
        range.len() >= 2 * PIECE_BYTES || !bytes[range.clone()].iter().all(u8::is_ascii_digit)
    });
    found
}

/// `text` as a message may show it: without secrets or control characters, and cut if it is very long.
pub(crate) fn presentable(text: &str) -> String {
    const MAX_CHARS: usize = 16_000;
    super::text::visible(&super::text::clip(&redact(text), MAX_CHARS))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOKEN: &str = "5d0c9e7a41b8f3260a97c4e1d83b6f52";

    #[test]
    fn a_token_is_hidden_whole_cut_or_wrapped() {
        register(TOKEN);
        assert_eq!(redact(&format!("a {TOKEN} b")), "a [token] b");
        assert_eq!(redact("a 5d0c9e7a41b8f3260a97c4e1d83b6f…"), "a [token]…");
        assert_eq!(redact("5d0c9e7a41b8f|\n|3260a97c4e1d83b6f52"), "[token]|\n|[token]");
        assert_eq!(redact("5d0c9e7 deadbeefdeadbeef"), "5d0c9e7 deadbeefdeadbeef");
    }

    #[test]
    fn a_token_is_hidden_cell_by_cell() {
        register(TOKEN);
        let cells = |text: &str| {
            serde_json::json!(Vec::from_iter(text.chars().map(|it| (it, 1, -257)))).to_string()
        };
        let (shown, hidden) = (format!("a={TOKEN} b"), format!("a={} b", "*".repeat(32)));
        assert_eq!(redact(&cells(&shown)), cells(&hidden));
        assert_eq!(redact(&format!("{:?}", cells(&shown))), format!("{:?}", cells(&hidden)));

        let mut row = Vec::from_iter(shown.chars().map(String::from));
        mask(row.iter_mut());
        assert_eq!(row.concat(), hidden);
    }
}
