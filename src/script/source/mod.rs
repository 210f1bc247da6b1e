//! The text of scripts: where a position is, and what an `import` means.

mod imports;
mod namesakes;
mod sources;

pub(super) use imports::{Resolver, find_module};
pub(super) use sources::Sources;
