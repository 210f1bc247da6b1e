//! Inputs on which a run once ended in the wrong verdict, or lost its evidence.

#![cfg(all(unix, feature = "builtin"))]

mod app;
#[path = "../common/mod.rs"]
mod common;
mod evidence;
mod goldens;
#[path = "../common/harness.rs"]
mod harness;
mod merge;
mod outputs;
mod project;
mod prove;
mod scripts;
mod values;

mod watch;
