//! Runs child processes. Dropping a [`Child`] kills it and everything that it started.

mod capture;
mod child;
mod error;
mod journal;
mod pipes;
#[cfg(unix)]
mod recent;
mod run;
mod scratch;
mod table;
#[cfg(unix)]
mod unix;
mod watchdog;
#[cfg(windows)]
mod windows;

pub(crate) use capture::{Capture, Overflow};
pub(crate) use child::{Child, ProcessExit};
pub use error::ProcessError;
pub(crate) use journal::drain_journal;
pub(crate) use platform::{CleanupGuard, listen_for_stop_signals, run_watchdog};
pub(crate) use run::Running;
pub use run::{Output, run};
pub(crate) use scratch::{ScratchError, check_scratch_space, scratch_dir};
pub(crate) use table::{is_running, kill_if_running};
#[cfg(unix)]
use unix as platform;
pub(crate) use watchdog::WATCHDOG_ARGUMENT;
#[cfg(windows)]
use windows as platform;
