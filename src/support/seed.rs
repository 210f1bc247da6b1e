//! Seeds, from which every random choice of a run follows.

use fastrand::Rng;
use sha2::{Digest, Sha256};

/// A seed for a run that was given none. It is short enough to type.
pub(crate) fn random() -> u64 {
    fastrand::u64(..1_000_000)
}

/// The generator of one script, walk or search. It gives the same numbers whatever else runs.
pub(crate) fn generator(seed: u64, name: &str) -> Rng {
    let digest = Sha256::new().chain_update(seed.to_le_bytes()).chain_update(name).finalize();
    Rng::with_seed(digest.iter().fold(0, |mixed, &byte| mixed << 8 | u64::from(byte)))
}
