//! A [`Token`], and the check that each token's text matches its span of the source.

use std::borrow::Cow;
use std::fmt;

use miette::Diagnostic;
use serde::{Deserialize, Serialize};

/// A run of text on one line, with its scopes and style.
///
/// `S` is the type of its strings, so that a reader can borrow them from a file's bytes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Token<S = String> {
    /// Where it starts, in UTF-8 bytes from the start of the line.
    pub start: usize,
    /// Where it ends, likewise.
    pub end: usize,
    /// The line's text from `start` to `end`.
    pub text: S,
    /// Its scopes, outermost first.
    pub scopes: Vec<S>,
    /// Its foreground, such as `#24292e`.
    pub color: S,
    /// The sum of 1 for italic, 2 for bold, 4 for underline and 8 for strikethrough.
    pub font_style: u8,
}

/// A string that points into the JSON it came from, unless it has escapes.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub(crate) struct Borrowed<'a>(#[serde(borrow)] Cow<'a, str>);

impl AsRef<str> for Borrowed<'_> {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl<S: AsRef<str>> Token<S> {
    pub(crate) fn owned(&self) -> Token {
        Token {
            start: self.start,
            end: self.end,
            text: self.text.as_ref().into(),
            scopes: self.scopes.iter().map(|scope| scope.as_ref().into()).collect(),
            color: self.color.as_ref().into(),
            font_style: self.font_style,
        }
    }

    /// Explains why this token's text does not match its span of `line`, if it does not.
    fn span_error(&self, line: &str) -> Option<String> {
        let (start, end, text) = (self.start, self.end, self.text.as_ref());
        let span = line.get(start..end);
        if span == Some(text) {
            return None;
        }
        let units = line.encode_utf16().take(end).skip(start);
        let cause = if !text.is_empty() && units.eq(text.encode_utf16()) {
            "those are UTF-16 units, and offsets must be UTF-8 bytes".into()
        } else if let Some(span) = span {
            format!("the source there is {:?}", shortened(span))
        } else if start > end {
            "it ends before it starts".into()
        } else if end > line.len() {
            format!("the line has only {} bytes", line.len())
        } else {
            "that is not on a character boundary; offsets must be UTF-8 bytes".into()
        };
        Some(format!("the token {:?} claims {start}..{end}, but {cause}", shortened(text)))
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { start, end, text, scopes, color, font_style } = self;
        write!(f, "{start}..{end} {:?} {}", shortened(text), color.escape_debug())?;
        for (bit, name) in ["italic", "bold", "underline", "strikethrough"].iter().enumerate() {
            if font_style & (1 << bit) != 0 {
                write!(f, " {name}")?;
            }
        }
        if *font_style > 15 {
            write!(f, " (font style {font_style})")?;
        }
        write!(f, " {scopes:?}")
    }
}

/// A token whose text is not its span of the source.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error, Diagnostic)]
#[error("line {line}: {cause}")]
#[diagnostic(
    code(rhaiform::token::span),
    help("`start` and `end` are UTF-8 bytes from the start of the line")
)]
pub(crate) struct BadSpan {
    pub(crate) line: usize,
    pub(crate) cause: String,
}

/// The lines that a tokenizer sees: a lone CR is text, and a final newline starts no line.
pub(crate) fn lines(source: &str) -> impl Iterator<Item = &str> {
    source.split_terminator('\n')
}

/// Finds the first token whose text is not its span of `source`.
pub(crate) fn check_spans<S: AsRef<str>>(
    tokens: &[Vec<Token<S>>],
    source: &str,
) -> Result<(), BadSpan> {
    // An extra line is treated as empty here, because the comparator reports extra lines.
    let lines = lines(source).chain(std::iter::repeat(""));
    for (index, (tokens, line)) in tokens.iter().zip(lines).enumerate() {
        if let Some(cause) = tokens.iter().find_map(|token| token.span_error(line)) {
            return Err(BadSpan { line: index + 1, cause });
        }
    }
    Ok(())
}

/// `text`, cut to a length that suits a message.
pub(crate) fn shortened(text: &str) -> Cow<'_, str> {
    match text.floor_char_boundary(120) {
        end if end < text.len() => format!("{}…", &text[..end]).into(),
        _ => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::data::tokens::testing::token;
    use crate::support::testing::seeded;

    #[test]
    fn each_kind_of_wrong_span_is_explained() {
        let check = |start, end, text| {
            check_spans(&[vec![], vec![Token { end, ..token(start, text) }]], "\né😀x\n")
        };
        assert_eq!(check(6, 7, "x"), Ok(()));
        for (start, end, text, cause) in [
            (3, 4, "x", "UTF-16 units"),
            (1, 2, "é", "character boundary"),
            (6, 9, "x", "only 7 bytes"),
            (7, 6, "x", "ends before it starts"),
            (6, 7, "y", "the source there is \"x\""),
        ] {
            let error = check(start, end, text).unwrap_err().to_string();
            assert!(error.starts_with("line 2: ") && error.contains(cause), "{error}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn only_a_true_span_passes(line in "[aé😀]{1,4}", start in 0..12usize, end in 0..12usize, text in "[aé😀]{0,2}") {
            let is_correct = line.get(start..end) == Some(&text);
            let tokens = [vec![Token { end, ..token(start, &text) }]];
            prop_assert_eq!(check_spans(&tokens, &line).is_ok(), is_correct);
        }
    }
}
