//! Tokens for unit tests.

use super::token::Token;

pub(crate) fn token(start: usize, text: &str) -> Token {
    Token {
        start,
        end: start + text.len(),
        text: text.into(),
        scopes: vec!["source.demo".into()],
        color: "#000000".into(),
        font_style: 0,
    }
}

/// A line with a token for each of `texts`.
pub(crate) fn line(texts: &[&str]) -> Vec<Token> {
    let mut end = 0;
    let next = |text: &&str| {
        let token = token(end, text);
        end = token.end;
        token
    };
    texts.iter().map(next).collect()
}
