//! Chooses the lines and tokens of an [`Excerpt`].

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::compare::{Mismatch, difference, mismatches, tokens_of};
use crate::data::tokens::{DiffKind, Excerpt, ExcerptLine, Piece, PieceDetails, Token, shortened};

/// No line is added once one of these is reached. They count both sides.
const MAX_LINES: usize = 120;
const MAX_DIFFERING_PIECES: usize = 120;
const MAX_TEXT_BYTES: usize = 6000;
/// Limits for one side of one line. `…` stands for what is cut.
const MAX_PIECES: usize = 40;
const MAX_BYTES: usize = 200;
/// How many tokens of a line that is too long are shown before the first that differs.
const LEAD_IN: usize = 4;
/// A piece that differs keeps this many of its innermost scopes.
const MAX_SCOPES: usize = 24;
/// Of the tokens that differ but are not shown, this many distinct ones get their rule named.
const MAX_UNSHOWN_TOKENS: usize = 100;

impl Excerpt {
    pub(crate) fn new<W: AsRef<str>, G: AsRef<str>>(
        want: &[Vec<Token<W>>],
        got: &[Vec<Token<G>>],
        background: &str,
    ) -> Option<Self> {
        let differing: BTreeSet<usize> = mismatches(want, got).map(|found| found.line).collect();
        differing.first()?;
        let last = want.len().max(got.len()) - 1;
        let mut seen = HashSet::new();
        let around = differing.iter().flat_map(|&line| line.saturating_sub(1)..=last.min(line + 1));
        let (mut lines, mut differing_pieces, mut text_bytes) = (Vec::new(), 0, 0);
        for line in around.filter(|&line| seen.insert(line)).take(MAX_LINES) {
            if differing_pieces >= MAX_DIFFERING_PIECES || text_bytes >= MAX_TEXT_BYTES {
                break;
            }
            let (want, got) = (tokens_of(want, line), tokens_of(got, line));
            let (number, differs) = (line + 1, differing.contains(&line));
            let ((want, want_details), (got, got_details)) = (pieces(want, got), pieces(got, want));
            differing_pieces += want_details.len() + got_details.len();
            text_bytes += want.iter().chain(&got).map(|piece| piece.0.len()).sum::<usize>();
            lines.push(ExcerptLine { number, differs, want, got, want_details, got_details });
        }
        let omitted = differing.len() - lines.iter().filter(|line| line.differs).count();
        let (background, patterns) = (background.into(), BTreeMap::new());
        Some(Self { background, lines, omitted, patterns, may_lack_rules: false })
    }

    /// A mismatch for each expected token that the excerpt marks as different.
    pub(crate) fn mismatches<W: AsRef<str>>(
        &self,
        want: &[Vec<Token<W>>],
        got: &[Vec<Token>],
    ) -> impl Iterator<Item = Mismatch> {
        self.lines.iter().flat_map(move |ExcerptLine { number, want_details, .. }| {
            let line = number - 1;
            want_details.iter().map(move |&PieceDetails { token: pair, .. }| {
                let token = &want[line][pair];
                let kind =
                    counterpart(token, tokens_of(got, line)).and_then(|it| difference(token, it));
                Mismatch { line, pair, kind: kind.unwrap_or(DiffKind::MissingToken) }
            })
        })
    }

    /// The expected tokens that differ but are not shown. Of equal tokens, only the first counts.
    pub(crate) fn unshown_mismatches<W: AsRef<str>>(
        &mut self,
        want: &[Vec<Token<W>>],
        got: &[Vec<Token>],
    ) -> Vec<Mismatch> {
        let key = |Mismatch { line, pair, .. }: &Mismatch| {
            let Token { text, scopes, .. } = want[*line][*pair].owned();
            (text, scopes)
        };
        let mut seen: HashSet<_> = self.mismatches(want, got).map(|shown| key(&shown)).collect();
        let all = want.iter().enumerate().flat_map(|(line, tokens)| {
            tokens.iter().enumerate().filter_map(move |(pair, token)| {
                let other = counterpart(token, tokens_of(got, line));
                let kind =
                    other.map_or(Some(DiffKind::MissingToken), |it| difference(token, it))?;
                Some(Mismatch { line, pair, kind })
            })
        });
        let mut distinct = all.filter(|mismatch| seen.insert(key(mismatch)));
        let kept = distinct.by_ref().take(MAX_UNSHOWN_TOKENS).collect();
        self.may_lack_rules = distinct.next().is_some();
        kept
    }

    /// Takes a rule's name and pattern for each of [`Self::mismatches`], and then for any of
    /// [`Self::unshown_mismatches`].
    pub(crate) fn name_rules(&mut self, rules: impl Iterator<Item = Option<(String, String)>>) {
        let mut all_details = self.lines.iter_mut().flat_map(|line| &mut line.want_details);
        for rule in rules {
            let details = all_details.next();
            let Some((name, pattern)) = rule else { continue };
            self.patterns.insert(name.clone(), shortened(&pattern).into());
            if let Some(details) = details {
                details.rule = Some(name);
            }
        }
    }
}

/// Finds the other side's token by byte offset rather than by index, so that one moved boundary
/// does not mark the rest of the line.
fn counterpart<'a, A, B>(token: &Token<A>, other: &'a [Token<B>]) -> Option<&'a Token<B>> {
    other.get(other.partition_point(|counterpart| counterpart.start < token.start))
}

fn pieces<A: AsRef<str>, B: AsRef<str>>(
    line: &[Token<A>],
    other: &[Token<B>],
) -> (Vec<Piece>, Vec<PieceDetails>) {
    let differs = |token: &Token<A>| {
        counterpart(token, other).is_none_or(|counterpart| difference(token, counterpart).is_some())
    };
    let piece = |token: &Token<A>| {
        let [text, color] = [&token.text, &token.color].map(|text| shortened(text.as_ref()).into());
        Piece(text, color, token.font_style, differs(token))
    };
    let cut = |token: &Token<A>| Piece("…".into(), piece(token).1, 0, false);

    let fits = line.len() <= MAX_PIECES && line.last().is_none_or(|last| last.end <= MAX_BYTES);
    let first_differing = line.iter().position(differs).unwrap_or(0);
    let first = if fits { 0 } else { first_differing.saturating_sub(LEAD_IN) };
    let mut pieces = Vec::from_iter(line[..first].last().map(cut));
    let (mut bytes, mut details) = (0, Vec::new());
    for (index, token) in line.iter().enumerate().skip(first) {
        if !fits && index > first_differing && (pieces.len() >= MAX_PIECES || bytes >= MAX_BYTES) {
            pieces.push(cut(token));
            break;
        }
        bytes += token.text.as_ref().len();
        if differs(token) {
            let (outer, inner) =
                token.scopes.split_at(token.scopes.len().saturating_sub(MAX_SCOPES));
            let scopes = inner.iter().map(|scope| shortened(scope.as_ref()).into());
            let scopes = outer.first().map(|_| "…".into()).into_iter().chain(scopes).collect();
            let (piece, span) = (pieces.len(), (token.start, token.end));
            details.push(PieceDetails { piece, span, scopes, rule: None, token: index });
        }
        pieces.push(piece(token));
    }
    (pieces, details)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::tokens::testing::line;

    fn marked(pieces: &[Piece]) -> String {
        let show = |Piece(text, .., differs): &Piece| match differs {
            true => format!("[{text}]"),
            false => text.clone(),
        };
        pieces.iter().map(show).collect()
    }

    #[test]
    fn only_the_tokens_that_differ_are_marked() {
        let want = vec![line(&["a", "b", "c", "d"]); 9];
        assert_eq!(Excerpt::new(&want, &want, ""), None);
        let mut got = want.clone();
        got[4] = line(&["a", "bc", "d"]);
        let lines = Excerpt::new(&want, &got, "").unwrap().lines;
        assert_eq!(Vec::from_iter(lines.iter().map(|line| line.number)), [4, 5, 6]);
        assert_eq!([marked(&lines[1].want), marked(&lines[1].got)], ["a[b][c]d", "a[bc]d"]);
        assert_eq!(
            Vec::from_iter(lines[1].want_details.iter().map(|details| details.piece)),
            [1, 2]
        );
    }

    #[test]
    fn every_marked_token_has_details_and_sparse_differences_are_all_shown() {
        let want = vec![line(&["x"; 9]); 100];
        let mut got = want.clone();
        got[0].iter_mut().for_each(|token| token.font_style = 1);
        got.iter_mut().step_by(5).for_each(|line| line[8].font_style = 1);
        let excerpt = Excerpt::new(&want, &got, "").unwrap();
        assert_eq!((excerpt.omitted, excerpt.lines[0].got_details.len()), (0, 9));
        assert_eq!(excerpt.mismatches(&want, &got).count(), 9 + 19);
    }

    #[test]
    fn a_long_line_is_cut_around_its_first_difference() {
        let want = [line(&["x"; 500])];
        let mut got = want.clone();
        got[0][300].font_style = 1;
        let shown = marked(&Excerpt::new(&want, &got, "").unwrap().lines[0].got);
        assert_eq!(shown, format!("…xxxx[x]{}…", "x".repeat(34)));
    }
}
