//! A conformance engine whose tests are Rhai scripts.

#[cfg(any(feature = "builtin-runtime", feature = "builtin-tokenizer"))]
mod builtin;
mod cli;
pub mod fidelity;
pub mod nebula;
pub mod process;
pub mod provenance;
mod repl;
mod report;
mod script;
mod suite;
mod support;

pub use cli::main;
pub use support::deadline::{Deadline, Stopped};
pub use support::files::FileError;
