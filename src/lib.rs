//! A conformance engine whose tests are Rhai scripts.
//!
//! Most of it is reached through the `rhaiform` command. These parts know nothing of Rhai, and can
//! be used from Rust alone:
//!
//! - [`nebula`]: a client for the Nebula terminal's Runtime API;
//! - [`fidelity`]: the token comparator, and the fixture format;
//! - [`provenance`]: hashes of bytes, files and trees;
//! - [`process`]: running a program so that nothing it starts outlives it.
//!
//! Whatever waits blocks its thread, and takes a [`Deadline`].
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use rhaiform::Deadline;
//! use rhaiform::nebula::{Client, Endpoint};
//!
//! let client = Client::new(Endpoint::read("config".as_ref())?);
//! let deadline = Deadline::after(Duration::from_secs(5));
//! let about = client.request("runtime.describe", &serde_json::json!({}), &deadline)?;
//! println!("{}", about["app_version"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(any(feature = "builtin-runtime", feature = "builtin-tokenizer"))]
mod builtin;
mod cli;
mod data;
pub mod fidelity;
mod golden;
pub mod nebula;
pub mod process;
pub mod provenance;
mod puppet;
mod repl;
mod report;
mod run;
mod screens;
mod script;
mod search;
mod support;

#[doc(hidden)]
pub use cli::main;
pub use support::deadline::{Deadline, Stopped};
pub use support::files::FileError;
#[doc(hidden)]
pub use support::{allocator::CountingAllocator, shipped::ShippedFolders};
