//! What is known of scripts without running them: the functions that exist, and plain mistakes.

pub(super) mod catalog;
mod check;
mod inspector;
mod names;
mod reference;

pub(crate) use catalog::Catalog;
pub(crate) use reference::{definitions, reference_page};
