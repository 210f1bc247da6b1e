//! Fits other programs' text into messages.

const EXCERPT_CHARS: usize = 200;

/// The start of `text`, with an ellipsis if there is more than `limit` characters of it.
pub(crate) fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub(crate) fn excerpt(text: &str) -> String {
    clip(text, EXCERPT_CHARS)
}

/// The last `count` lines before any trailing blank ones, each cut to an excerpt.
pub(crate) fn tail(text: &str, count: usize) -> String {
    let mut lines: Vec<_> = text.trim_end().lines().rev().take(count).map(excerpt).collect();
    lines.reverse();
    lines.join("\n")
}

/// Spells out control and invisible characters, which a terminal would obey and XML forbids.
pub(crate) fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\t' => shown.push(character),
            '\0'..='\x1f'
            | '\x7f'..='\u{a0}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{feff}'
            | '\u{fffe}'
            | '\u{ffff}' => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown
}

/// "1 case", "2 cases".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
