//! Keeps runtimes' tokens out of every output and artifact.

use std::sync::{PoisonError, RwLock};

static TOKENS: RwLock<Vec<String>> = RwLock::new(Vec::new());

/// Makes [`redact`] hide `token` for the rest of this process.
pub(crate) fn register(token: &str) {
    let mut tokens = TOKENS.write().unwrap_or_else(PoisonError::into_inner);
    if !tokens.iter().any(|known| known == token) {
        tokens.push(token.to_owned());
    }
}

pub(crate) fn redact(text: impl Into<String>) -> String {
    replace(text.into(), |_| "[token]".to_owned())
}

/// Like [`redact`], but keeps every byte offset.
pub(crate) fn mask(text: &str) -> String {
    replace(text.to_owned(), |token| "*".repeat(token.len()))
}

fn replace(text: String, stand_in: impl Fn(&str) -> String) -> String {
    let tokens = TOKENS.read().unwrap_or_else(PoisonError::into_inner);
    tokens.iter().fold(text, |text, token| match text.contains(token) {
        true => text.replace(token, &stand_in(token)),
        false => text,
    })
}
