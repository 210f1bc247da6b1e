//! The npm packages that the oracles, grammars and themes come from.

mod contents;
mod install;
mod packages;
mod pins;

pub(crate) use packages::NpmPackages;
pub(crate) use pins::NpmPins;
