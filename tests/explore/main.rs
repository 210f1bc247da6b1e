//! `explore`, its model, and seeded randomness.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;
mod engine;
mod random;
mod shipped;
