//! The only owner of child processes. A [`Child`] takes its whole tree with it when dropped.

mod capture;
mod child;
mod journal;
mod run;
mod table;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub(crate) use capture::{Capture, Overflow};
pub(crate) use child::{Child, Exit, JANITOR, scratch_dir};
pub(crate) use journal::{ProcessEvent, drain_journal};
pub(crate) use run::Running;
pub use run::{Output, ProcessError, run};
#[cfg(unix)]
use unix as platform;
#[cfg(windows)]
use windows as platform;

pub(crate) use platform::{Custody, is_elevated, janitor, stop_requested};
