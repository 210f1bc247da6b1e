//! What the unit tests share.

use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};

use crate::Deadline;

pub(crate) fn long_deadline() -> Deadline {
    Deadline::after(Duration::from_secs(300))
}

pub(crate) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
