//! The five rules of docs/verdicts.md, which hold for every command with no flag.
#![cfg(all(unix, feature = "builtin"))]

mod blame;
#[path = "../common/mod.rs"]
mod common;
mod earlier_failures;
mod evidence;
mod expected_failures;
mod files;
#[path = "../common/harness.rs"]
mod harness;
mod limits;
mod own_things;
mod planted_failures;
#[path = "../fidelity/toy.rs"]
#[allow(dead_code, reason = "each test binary uses its own share of this")]
mod toy;
mod writing_commands;
