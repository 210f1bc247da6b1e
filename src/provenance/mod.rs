//! Hashing, and the lock that records what a project's results were made from.

mod consistency;
mod description;
mod discrepancy;
mod error;
mod foreign_lock;
mod hash;
mod lockfile;
mod notices;
mod project;
mod scan;
mod submodule;
#[cfg(test)]
mod tests;
mod verify;

pub(crate) use description::{Description, NPM};
pub(crate) use error::ProvenanceError;
pub(crate) use foreign_lock::how_to_describe;
pub use hash::{HashError, sha256, sha256_file, sha256_tree};
pub(crate) use hash::{labelled, with_slashes};
pub(crate) use project::Provenance;
