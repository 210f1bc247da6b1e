//! The runtimes' tokens, which the writer in `output` keeps out of all that it writes.

use std::borrow::Cow;
use std::sync::{PoisonError, RwLock};

const STAND_IN: &str = "[token]";
/// A shorter piece of a token could as well be ordinary text.
const MIN_PIECE_BYTES: usize = 8;

static TOKENS: RwLock<Vec<String>> = RwLock::new(Vec::new());

/// Hides `token`, which is ASCII, for the rest of this process.
pub(crate) fn register(token: &str) {
    let mut tokens = TOKENS.write().unwrap_or_else(PoisonError::into_inner);
    // One digit repeated is a test of a wrong token, and would match ordinary data.
    let is_made_up = token.bytes().all(|digit| token.as_bytes()[0] == digit);
    if !is_made_up && !tokens.iter().any(|known| known == token) {
        tokens.push(token.to_owned());
    }
}

pub(crate) fn is_in(text: &str) -> bool {
    redact(text) != text
}

pub(super) fn redact(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    let mut hide = |secret: &str| {
        if text.contains(secret) {
            text = text.replace(secret, STAND_IN).into();
        }
        text.contains('…')
    };
    for token in TOKENS.read().unwrap_or_else(PoisonError::into_inner).iter() {
        // Text is shortened before it gets here, and the cut may run through a token.
        let has_cuts = hide(token);
        for length in (MIN_PIECE_BYTES..token.len()).filter(|_| has_cuts) {
            hide(&format!("{}…", &token[..length]));
            hide(&format!("…\"{}", &token[token.len() - length..]));
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_is_hidden_even_where_text_was_cut_through_it() {
        register("5d0c9e7a41b8f3260a97c4e1d83b6f52");
        assert_eq!(redact("a 5d0c9e7a41b8f3260a97c4e1d83b6f52 b"), "a [token] b");
        assert_eq!(redact("a 5d0c9e7a41b8f3260a97c4e1d83b6f…"), "a [token]");
    }
}
