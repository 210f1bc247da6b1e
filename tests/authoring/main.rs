//! From a live terminal to a saved case: the REPL, attaching, `init`, `new`, `--watch` and the docs.

#![cfg(all(unix, feature = "builtin"))]

mod attach;
#[path = "../common/mod.rs"]
mod common;
mod docs;
mod project;
mod repl;
mod terminal;
