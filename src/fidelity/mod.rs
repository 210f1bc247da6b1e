//! Token fidelity: fixtures, adapters, the comparator and the score.

mod compare;
mod diff;
mod fixture;
#[cfg(test)]
mod testing;
mod token;

pub use compare::{compare_html, compare_tokens};
pub use diff::{Component, Diff, DiffKind, HtmlDifference, Snippet};
pub use fixture::{Fixture, Highlighted};
pub use token::Token;
