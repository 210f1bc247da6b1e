//! Where the grammars, the themes and the oracles' libraries come from.

mod cache;
mod catalogue;
mod contents;
mod inputs;
mod npm;
mod packages;
mod project_file;

pub(crate) use cache::{Cache, CacheSection, Pruned, mark_used};
pub(crate) use catalogue::Catalogue;
pub(crate) use inputs::ProjectInputs;
pub(crate) use npm::NpmPins;
pub(crate) use packages::find_node_tool;
pub(crate) use project_file::{NamedCommand, ProjectFile};
