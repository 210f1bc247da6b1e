//! Where a project's grammars and themes come from.

mod catalogue;
mod folder;
mod formats;
mod grammars;
mod kind;
mod project_file;
mod project_inputs;
mod themes;

pub(crate) use catalogue::Catalogue;
pub(crate) use formats::{read_document, unusable};
pub(crate) use grammars::{Grammar, GrammarSet};
pub(crate) use kind::InputKind;
pub(crate) use project_file::{NamedCommand, ProjectFile};
pub(crate) use project_inputs::ProjectInputs;
