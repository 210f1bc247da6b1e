//! The engine as its users meet it: the real binary, with scripts, apps and servers made here.

#![cfg(all(unix, feature = "builtin-runtime"))]

mod api;
mod check;
mod client;
#[path = "../common/mod.rs"]
mod common;
mod diagnostics;
mod goldens;
mod hostile;
mod launcher;
mod limits;
mod mock;
mod processes;
mod round_trips;
mod screen;
mod suites;
mod tables;
