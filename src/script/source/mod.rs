//! The text of scripts: what is wrong with it, what the engine adds to it, where a position is, and
//! what an `import` means.

mod guards;
mod idle_code;
mod imports;
mod insertions;
mod same_names;
mod sources;
mod syntax;

pub(super) use imports::{Resolver, find_module};
pub(super) use sources::{CodeKind, Sources};
