//! The text of scripts: what is wrong with it, what the engine adds to it, where a position is, and
//! what an `import` means.

mod check_order;
mod guards;
mod imports;
mod insertions;
mod same_names;
mod sources;
mod syntax;
mod unused_checks;

pub(super) use imports::{Resolver, find_module};
pub(super) use sources::{CodeKind, Sources};
