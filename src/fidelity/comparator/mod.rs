//! Finds and shows the differences between tokens, and between sets of fixtures.

mod compare;
#[cfg(test)]
mod drawing_tests;
mod excerpt;
mod fixture_diff;
mod sets;

pub(crate) use compare::{Mismatch, mismatches, same_color, tokens_of};
pub use compare::{compare_html, compare_tokens};
pub(crate) use sets::{DiffSummary, diff_fixtures};
