//! Where a project's grammars and themes come from.

mod catalogue;
mod project_file;
mod project_inputs;

pub(crate) use catalogue::Catalogue;
pub(crate) use project_file::{NamedCommand, ProjectFile};
pub(crate) use project_inputs::ProjectInputs;
