//! Tokens, and the results of comparing them.

mod cause;
mod comparison;
mod diff;
mod excerpt;
mod hunt;
mod score;
mod shard;
#[cfg(test)]
pub(crate) mod testing;
mod token;
mod triple;
mod unusable;

pub(crate) use cause::{Cause, Rule};
pub(crate) use comparison::{CauseGroup, Comparison};
pub use diff::{Component, Diff, DiffKind, HtmlDifference, Snippet};
pub(crate) use excerpt::{Excerpt, ExcerptLine, Piece, PieceDetails};
pub(crate) use hunt::{Counterexample, Hunt, HuntCounts, SLOW, Slowest};
pub(crate) use score::Score;
pub(crate) use shard::Shard;
pub use token::Token;
pub(crate) use token::{BadSpan, Borrowed, check_spans, shortened};
pub(crate) use triple::Triple;
pub(crate) use unusable::UnusableFile;
