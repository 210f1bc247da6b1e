//! Fits other programs' text into messages.

use std::time::Duration;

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

/// Returns the first and the last few lines of a program's output. The first often name a crash.
pub(crate) fn both_ends(text: &str) -> String {
    const FIRST: usize = 5;
    const LAST: usize = 10;
    let lines: Vec<_> = text.trim().lines().collect();
    match lines.len().checked_sub(FIRST + LAST) {
        Some(left_out @ 1..) => {
            let (first, gap) = (tail(&lines[..FIRST].join("\n"), FIRST), count(left_out, "line"));
            format!("{first}\n… {gap} …\n{}", tail(text, LAST))
        }
        _ => tail(text.trim(), FIRST + LAST),
    }
}

/// Shortens and escapes `text`, so that it fits within one line of output.
pub(crate) fn one_line(text: &str) -> String {
    visible(&excerpt(text)).replace('\n', "\\n")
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

/// Formats a count, as in "1 case" or "2 cases".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Formats a duration, as in "12 ms" or "1.5 s".
pub(crate) fn duration(duration: Duration) -> String {
    match duration.as_millis() {
        short @ ..1000 => format!("{short} ms"),
        _ => format!("{:.1} s", duration.as_secs_f64()),
    }
}

/// Converts to milliseconds, with microsecond precision.
pub(crate) fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

pub(crate) fn indent(text: &str, margin: &str) -> String {
    text.lines().map(|line| format!("{margin}{line}")).collect::<Vec<_>>().join("\n")
}

/// `word` as one argument of a command that the reader may paste into a shell.
pub(crate) fn quoted(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "_-./:".contains(c) || (cfg!(windows) && c == '\\');
    match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        // Only double quotes work in both cmd and PowerShell, but each expands some characters in
        // them.
        _ if cfg!(windows) && !word.contains(['"', '$', '`', '%']) => format!("\"{word}\""),
        // PowerShell escapes a single quote by doubling it, unlike a POSIX shell.
        _ if cfg!(windows) => format!("'{}'", word.replace('\'', "''")),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
