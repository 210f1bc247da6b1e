//! The comparator. It finds each [`Mismatch`] without allocating, and describes those asked for.

use std::iter;

use crate::data::tokens::{Diff, DiffKind, HtmlDifference, Snippet, Token, shortened};
use crate::fidelity::fixture::Highlighted;

/// How much HTML is shown on each side of the first differing byte.
const HTML_CONTEXT: usize = 30;
/// How much of a source line is shown on each side of a token.
const LINE_CONTEXT: usize = 80;

/// Every difference between the expected and the actual tokens of each line, in source order.
pub fn compare_tokens<W: AsRef<str>, G: AsRef<str>>(
    want: &[Vec<Token<W>>],
    got: &[Vec<Token<G>>],
) -> Vec<Diff> {
    mismatches(want, got).map(|mismatch| mismatch.describe(want, got)).collect()
}

/// The first difference between two renderings, if there is one.
pub fn compare_html(want: &str, got: &str) -> Option<Diff> {
    if want == got {
        return None;
    }
    let offset = iter::zip(want.bytes(), got.bytes()).take_while(|(a, b)| a == b).count();
    let around = |html: &str| {
        let start = html.floor_char_boundary(offset.saturating_sub(HTML_CONTEXT));
        html[start..html.ceil_char_boundary(offset + HTML_CONTEXT)].to_owned()
    };
    let line = want.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    let html = HtmlDifference { offset, want: around(want), got: around(got) };
    Some(Diff { html: Some(html), ..Diff::new(DiffKind::HtmlMismatch, line) })
}

impl<W: AsRef<str>> Highlighted<W> {
    pub(crate) fn can_compare_html<G>(&self, got: &Highlighted<G>) -> bool {
        !self.html.is_empty() && !got.html.is_empty()
    }

    pub(crate) fn html_diff<G>(&self, got: &Highlighted<G>) -> Option<Diff> {
        self.can_compare_html(got).then(|| compare_html(&self.html, &got.html))?
    }

    /// The differences in tokens, then the one in HTML.
    pub(crate) fn diffs<G: AsRef<str>>(&self, got: &Highlighted<G>) -> impl Iterator<Item = Diff> {
        mismatches(&self.tokens, &got.tokens)
            .map(|mismatch| mismatch.describe(&self.tokens, &got.tokens))
            .chain(self.html_diff(got))
    }
}

/// Where a difference is: a line and a pair of tokens on it, both counted from 0.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mismatch {
    pub(crate) line: usize,
    pub(crate) pair: usize,
    pub(crate) kind: DiffKind,
}

pub(crate) fn mismatches<W: AsRef<str>, G: AsRef<str>>(
    want: &[Vec<Token<W>>],
    got: &[Vec<Token<G>>],
) -> impl Iterator<Item = Mismatch> {
    let (mut line, mut pair) = (0, 0);
    iter::from_fn(move || {
        loop {
            let (kind, leaves_line) = match (want.get(line), got.get(line)) {
                (None, None) => return None,
                (Some(_), None) => (Some(DiffKind::MissingToken), true),
                (None, Some(_)) => (Some(DiffKind::ExtraToken), true),
                (Some(want), Some(got)) => match (want.get(pair), got.get(pair)) {
                    (None, None) => (None, true),
                    (Some(_), None) => (Some(DiffKind::MissingToken), false),
                    (None, Some(_)) => (Some(DiffKind::ExtraToken), false),
                    (Some(want), Some(got)) => {
                        let kind = difference(want, got);
                        // After a moved boundary the rest of the line is misaligned.
                        (kind, kind == Some(DiffKind::BoundaryMismatch))
                    }
                },
            };
            let found = kind.map(|kind| Mismatch { line, pair, kind });
            (line, pair) = if leaves_line { (line + 1, 0) } else { (line, pair + 1) };
            if found.is_some() {
                return found;
            }
        }
    })
}

pub(crate) fn difference<W: AsRef<str>, G: AsRef<str>>(
    want: &Token<W>,
    got: &Token<G>,
) -> Option<DiffKind> {
    if (want.start, want.end) != (got.start, got.end) {
        Some(DiffKind::BoundaryMismatch)
    } else if !want.scopes.iter().map(W::as_ref).eq(got.scopes.iter().map(G::as_ref)) {
        Some(DiffKind::ScopeMismatch)
    } else if want.font_style != got.font_style
        || !same_color(want.color.as_ref(), got.color.as_ref())
    {
        Some(DiffKind::StyleMismatch)
    } else {
        None
    }
}

/// Ignores case and surrounding space, and treats `#abc` as `#aabbcc`. Alpha is significant.
pub(crate) fn same_color(a: &str, b: &str) -> bool {
    match (a.trim().as_bytes(), b.trim().as_bytes()) {
        (&[b'#', r, g, b], long @ [_, _, _, _, _, _, _])
        | (long @ [_, _, _, _, _, _, _], &[b'#', r, g, b]) => {
            long.eq_ignore_ascii_case(&[b'#', r, r, g, g, b, b])
        }
        (a, b) => a.eq_ignore_ascii_case(b),
    }
}

impl Mismatch {
    pub(crate) fn describe<W: AsRef<str>, G: AsRef<str>>(
        self,
        want: &[Vec<Token<W>>],
        got: &[Vec<Token<G>>],
    ) -> Diff {
        let (want, got) = (tokens_of(want, self.line), tokens_of(got, self.line));
        Diff {
            want: want.get(self.pair).map(Token::owned),
            got: got.get(self.pair).map(Token::owned),
            snippet: snippet(want, self.pair).or_else(|| snippet(got, self.pair)),
            ..Diff::new(self.kind, self.line + 1)
        }
    }
}

pub(crate) fn tokens_of<S>(lines: &[Vec<Token<S>>], line: usize) -> &[Token<S>] {
    lines.get(line).map_or(&[], Vec::as_slice)
}

/// The text around one token of a line. It is bounded, since a minified line can have a diff for
/// each of many thousand tokens.
fn snippet<S: AsRef<str>>(line: &[Token<S>], index: usize) -> Option<Snippet> {
    let marked = shortened(line.get(index)?.text.as_ref());
    let before = line[..index].iter().rev().flat_map(|token| token.text.as_ref().chars().rev());
    let after = line[index + 1..].iter().flat_map(|token| token.text.as_ref().chars());
    Some(Snippet {
        before: context(before).chars().rev().collect(),
        marked: marked.into_owned(),
        after: context(after),
    })
}

fn context(mut characters: impl Iterator<Item = char>) -> String {
    let mut text: String = characters.by_ref().take(LINE_CONTEXT).collect();
    text.extend(characters.next().map(|_| '…'));
    text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::DiffKind::*;
    use super::*;
    use crate::data::tokens::testing::{line, token};
    use crate::fidelity::Component;
    use crate::support::testing::seeded;

    fn kinds(want: &[Vec<Token>], got: &[Vec<Token>]) -> Vec<(usize, DiffKind)> {
        compare_tokens(want, got).iter().map(|diff| (diff.line, diff.kind)).collect()
    }

    #[test]
    fn the_first_rule_that_applies_decides() {
        let want = [line(&["a", "b", "c", "d"]), line(&["e", "f", "g"]), line(&["h", "i"])];
        let mut got = [line(&["a", "b"]), line(&["ef", "g"])];
        got[0][0].scopes.push("more".into());
        got[0][0].font_style = 1;
        got[0][1].font_style = 1;
        let expected = |one_sided| {
            let first = [(1, ScopeMismatch), (1, StyleMismatch), (1, one_sided), (1, one_sided)];
            [&first[..], &[(2, BoundaryMismatch), (3, one_sided)]].concat()
        };
        assert_eq!(kinds(&want, &got), expected(MissingToken));
        assert_eq!(kinds(&got, &want), expected(ExtraToken));
        assert_eq!(kinds(&[vec![]], &[]), [(1, MissingToken)]);
    }

    #[test]
    fn colours_are_normalised_but_alpha_counts() {
        assert!(same_color(" #ABC\t", "#aabbcc") && same_color("#AABBCC", "#abc"));
        assert!(!same_color("#11223380", "#112233") && !same_color("#112233ff", "#112233"));
        assert!(!same_color("#abcd", "#aabbccdd") && !same_color("", "#000000"));
    }

    #[test]
    fn html_context_is_widened_to_whole_characters() {
        let html = |middle| format!("<pre>\n{0}.{middle}{0}", "😀".repeat(20));
        let diff = compare_html(&html("a"), &html("b")).unwrap();
        assert_eq!((diff.kind, diff.line, diff.component), (HtmlMismatch, 2, Component::Renderer));
        let difference = diff.html.unwrap();
        assert_eq!((difference.offset, difference.got), (87, format!("{0}.b{0}", "😀".repeat(8))));
    }

    #[test]
    fn a_long_line_is_shown_in_part() {
        let want = [line(&["x"; 1000])];
        let mut got = want.clone();
        got[0][500].font_style = 2;
        let snippet = compare_tokens(&want, &got).remove(0).snippet.unwrap();
        assert_eq!(snippet.before, format!("…{}", "x".repeat(LINE_CONTEXT)));
        assert_eq!(snippet.after, format!("{}…", "x".repeat(LINE_CONTEXT)));
    }

    fn any_lines() -> impl Strategy<Value = Vec<Vec<Token>>> {
        let any_token = (0..2usize, "[ab]", 0..2u8).prop_map(|(start, scope, font_style)| Token {
            scopes: vec![scope],
            font_style,
            ..token(start, "x")
        });
        prop::collection::vec(prop::collection::vec(any_token, 0..3), 0..3)
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn there_are_no_diffs_exactly_when_tokens_are_equal(want in any_lines(), got in any_lines()) {
            prop_assert_eq!(kinds(&want, &want), []);
            prop_assert_eq!(kinds(&want, &got).is_empty(), want == got);
        }

        #[test]
        fn swapping_sides_swaps_missing_and_extra(want in any_lines(), got in any_lines()) {
            let swapped = kinds(&got, &want).into_iter().map(|(line, kind)| match kind {
                MissingToken => (line, ExtraToken),
                ExtraToken => (line, MissingToken),
                _ => (line, kind),
            });
            prop_assert_eq!(kinds(&want, &got), Vec::from_iter(swapped));
        }

        #[test]
        fn differing_html_always_shows_its_difference(common in "[aé😀\n]{0,30}", a in "[aéè😀]{0,20}", b in "[aéè😀]{0,20}") {
            let diff = compare_html(&format!("{common}{a}"), &format!("{common}{b}"));
            prop_assert_eq!(diff.and_then(|diff| diff.html).is_some_and(|html| html.want != html.got), a != b);
        }
    }
}
