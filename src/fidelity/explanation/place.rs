//! A [`Place`]: the byte of a source at which two highlighters start to differ.

use serde::Serialize;

use crate::data::tokens::{DiffKind, Token};
use crate::fidelity::comparator::{Mismatch, same_color, tokens_of};

#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Place {
    /// From 0.
    line: usize,
    byte: usize,
    /// The expected scopes there, if they are known.
    #[serde(skip)]
    pub(super) want: Option<Vec<String>>,
    got: Vec<String>,
    /// Where the subject's token there ends.
    got_end: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    style: Option<StyleSetting>,
}

/// What differs in a style.
#[derive(Debug, Clone, Serialize)]
struct StyleSetting {
    theme: String,
    setting: &'static str,
}

impl Place {
    pub(crate) fn of<W: AsRef<str>>(
        mismatch: Mismatch,
        theme: &str,
        want: &[Vec<Token<W>>],
        got: &[Vec<Token>],
    ) -> Self {
        let Mismatch { line, pair, kind } = mismatch;
        let (want, got) = (tokens_of(want, line), tokens_of(got, line));
        let wanted = want.get(pair).map(Token::owned);
        // After a moved boundary the two sides are no longer in step.
        let starts_alike =
            |token: &&Token| wanted.as_ref().is_some_and(|it| it.start == token.start);
        let actual = got.iter().find(starts_alike).or(got.get(pair));
        let (mut byte, mut style) =
            (wanted.as_ref().or(actual).map_or(0, |token| token.start), None);
        if let Some((wanted, actual)) = wanted.as_ref().zip(actual) {
            if kind == DiffKind::StyleMismatch {
                let setting = if same_color(&wanted.color, &actual.color) {
                    "fontStyle"
                } else {
                    "foreground"
                };
                style = Some(StyleSetting { theme: theme.into(), setting });
            } else if (wanted.start, &wanted.scopes) == (actual.start, &actual.scopes) {
                // The two tokens agree until the shorter one ends.
                byte = wanted.end.min(actual.end);
            }
        }
        let want = token_at(want, byte).map(|token| token.scopes);
        let (got, got_end) =
            token_at(got, byte).map(|token| (token.scopes, token.end)).unwrap_or_default();
        Self { line, byte, want, got, got_end, style }
    }

    /// For a subject that gave no tokens at all.
    pub(crate) fn end_of(source: &str) -> Self {
        let last = source.split_terminator('\n').enumerate().last();
        last.map_or_else(Self::default, |(line, text)| Self {
            line,
            byte: text.len(),
            ..Self::default()
        })
    }

    pub(crate) fn line(&self) -> usize {
        self.line
    }
}

fn token_at<S: AsRef<str>>(line: &[Token<S>], byte: usize) -> Option<Token> {
    line.iter().find(|token| (token.start..token.end).contains(&byte)).map(Token::owned)
}
