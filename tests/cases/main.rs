//! The shipped suites on sound, awkward and broken runtimes, and `prove`.

#![cfg(all(target_os = "linux", feature = "builtin-runtime"))]

#[path = "../common/mod.rs"]
mod common;
mod prove;
mod suites;
