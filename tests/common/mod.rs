//! What the tests of several subjects share.

mod project;
mod shortcuts;
mod tables;
pub mod toy;

pub use project::{BINARY, Project, Ran, repository, wait_for};
pub use shortcuts::{FAILS, PASSES, USES_APP, WARNS, each, fails, passes, property_cases};
pub use tables::as_saved_on_windows;
