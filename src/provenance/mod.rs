//! Hashing, and the lock that records what a project's results were made from.

mod hash;

pub(crate) use hash::labelled;
pub use hash::{HashError, sha256, sha256_file, sha256_tree};
