//! The functions that scripts call, one file a capability.
//!
//! Their doc comments are written for the authors of cases: the reference page, `:help`,
//! completion and the editor definitions are all made from them.

mod app;
mod data;
mod events;
mod expect;
mod faults;
mod hashing;
mod matchers;
mod matrix;
mod pane;
mod processes;
mod registry;
mod stock;
mod suite;
mod tokens;
mod verdicts;
mod window;

pub(super) use expect::no_matcher;
pub(super) use faults::{Fault, intercept};
pub(super) use matrix::Purpose;
pub(super) use processes::Process;
pub(super) use registry::{HANDLES, SECTIONS, handle_to_value, register};
pub(crate) use suite::{Declarations, Named};
