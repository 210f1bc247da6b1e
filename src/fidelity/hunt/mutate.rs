//! [`mutate`] makes a new source by applying small random changes to existing ones.

use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use regex::Regex;

/// These cover every width in UTF-8 and UTF-16, and include letters, digits, marks and spaces.
const NON_ASCII: &[&str] =
    &["é", "ß", "İ", "Ж", "漢", "😀", "𝒳", "٣", "e\u{301}", "\u{a0}", "\u{2028}", "\u{3000}", "א"];
const NAMES: &[&str] = &["x", "Foo", "BAR_1", "a-b", "_", "$y", "9z", "a.b", "é", "div", "EOF"];
const SPACES: &[&str] = &["\n", "\n\n", "\n    ", "\n\t", "\t", "  ", "\r", "\\\n"];
/// Most mutants are made of a few lines, which is much quicker.
const WINDOW_LINES: usize = 6;
/// Oniguruma's scanner works in another way on a line of over 1,000 bytes.
const LONG_LINE_BYTES: usize = 1200;

static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("[A-Za-z_][A-Za-z0-9_]*").expect("the pattern is valid"));

/// `sources` must not be empty.
pub(super) fn mutate(sources: &[String], random: &mut Rng) -> String {
    let mut text = some_lines(sources, random);
    for _ in 0..random.usize(1..=3) {
        let at = text.floor_char_boundary(random.usize(..=text.len()));
        let line_end = text[at..].find('\n').map_or(text.len(), |length| at + length);
        let near = text.floor_char_boundary(line_end.min(at + random.usize(1..=6)));
        let mut any = |choices: &[&'static str]| choices[random.usize(..choices.len())];
        let (non_ascii, name, space) = (any(NON_ASCII), any(NAMES), any(SPACES));
        let word = some_word(&text, random);
        match (random.u8(..40), word) {
            (0..8, _) => text.replace_range(at..line_end, ""),
            (8..12, _) => text.replace_range(at..near, ""),
            (12..18, _) => {
                let other = some_lines(sources, random);
                text.replace_range(
                    at..,
                    &other[other.floor_char_boundary(random.usize(..=other.len()))..],
                );
            }
            (18..21, Some(word)) => text = text.replace(&text[word], name),
            (21..24, Some(word)) => text.replace_range(word, name),
            (24..26, Some(word)) => text[word].make_ascii_uppercase(),
            (26..30, _) => text.insert_str(at, space),
            (30, _) if near > at => {
                text.insert_str(at, &text[at..near].repeat(LONG_LINE_BYTES / (near - at)))
            }
            _ => text.insert_str(at, non_ascii),
        }
    }
    // No adapter is ever sent a CRLF.
    while text.contains("\r\n") {
        text = text.replace("\r\n", "\n");
    }
    text
}

fn some_lines(sources: &[String], random: &mut Rng) -> String {
    let lines = Vec::from_iter(sources[random.usize(..sources.len())].split_inclusive('\n'));
    if lines.len() <= WINDOW_LINES || (lines.len() < 100 && random.u8(..8) == 0) {
        return lines.concat();
    }
    // The first line often opens what the others are inside, as `<?php` does.
    let (first, start) = (usize::from(random.bool()), random.usize(1..=lines.len() - WINDOW_LINES));
    [&lines[..first], &lines[start..start + WINDOW_LINES]].concat().concat()
}

fn some_word(text: &str, random: &mut Rng) -> Option<Range<usize>> {
    random.choice(Vec::from_iter(WORD.find_iter(text))).map(|word| word.range())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mutants_are_of_every_kind_and_repeat_with_their_seed() {
        let sources = ["<a>é😀\r</a>\n".repeat(9), "let b = 1;\n".into(), String::new()];
        let mutants = |seed| {
            let mut random = Rng::with_seed(seed);
            Vec::from_iter((0..2000).map(|_| mutate(&sources, &mut random)))
        };
        let all = mutants(1);
        assert!(all == mutants(1) && all != mutants(2));
        assert!(!all.iter().any(|text| text.contains("\r\n")));
        for sign in ["let\n", "漢", "<Foo>é😀\r</Foo>", "LET"] {
            assert!(all.iter().any(|text| text.contains(sign)), "{sign}");
        }
        assert!(all.iter().any(|text| text.contains("let") && text.contains("</a>")));
        assert!(all.iter().any(|text| text.lines().any(|line| line.len() > 1000)));
    }
}
