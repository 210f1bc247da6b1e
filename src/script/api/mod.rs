//! The functions that scripts call, one file a capability.
//!
//! Their doc comments are written for the authors of cases: the reference page, `:help`,
//! completion and the editor definitions are all made from them.

mod app;
mod data;
mod declarations;
mod events;
mod expect;
mod faults;
mod files;
mod gates;
mod hashing;
mod launch_options;
mod launching;
mod matchers;
mod matrix;
mod models;
mod pane;
mod planning;
mod processes;
mod puppets;
mod random;
mod registry;
mod replacements;
mod replay;
mod round_trips;
mod screen;
mod screen_hunts;
mod snapshot_files;
mod tokenizer_tests;
mod tokens;
mod variants;
mod verdicts;
mod waits;
mod window;

pub(super) use registry::{SECTIONS, library, register_handles};
