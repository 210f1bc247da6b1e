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
    let tokens = TOKENS.read().unwrap_or_else(PoisonError::into_inner);
    tokens.iter().fold(text.into(), |text, token| match text.contains(token) {
        true => text.replace(token, "[token]"),
        false => text,
    })
}
