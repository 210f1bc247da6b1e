//! Where the grammars, the themes and the oracles' libraries come from.

mod npm;
mod packages;

pub(crate) use npm::NpmPins;
pub(crate) use packages::{Packages, find_node_tool};
