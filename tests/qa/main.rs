//! What a QA engineer's cases need, and the daily loop around them, on the real binary.

#![cfg(all(unix, feature = "builtin"))]

#[path = "../common/mod.rs"]
mod common;
mod daily;
mod fixtures;
#[path = "../common/harness.rs"]
mod harness;
mod instances;
mod jobs;
mod known_failures;
mod shells;
mod variants;
