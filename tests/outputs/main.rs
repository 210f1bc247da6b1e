//! Every reporter, on one deliberately misbehaving suite.

#![cfg(all(unix, feature = "builtin"))]

mod attempts;
#[path = "../common/mod.rs"]
mod common;
mod reporters;
mod snapshots;
