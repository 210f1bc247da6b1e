//! Starts every program that the engine runs. A [`Child`] takes its whole tree with it when dropped.

mod capture;
mod child;
mod error;
mod janitor;
mod journal;
mod pipes;
#[cfg(unix)]
mod recent;
mod run;
mod scratch;
mod table;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub(crate) use capture::{Capture, Overflow};
pub(crate) use child::{Child, ProcessExit};
pub use error::ProcessError;
pub(crate) use janitor::JANITOR;
pub(crate) use journal::{ProcessEvent, drain_journal};
pub(crate) use platform::{Custody, clean_up_after as janitor, is_elevated, stop_requested};
pub(crate) use run::Running;
pub use run::{Output, run};
pub(crate) use scratch::{ScratchError, check_scratch_space, scratch_dir};
pub(crate) use table::is_running;
#[cfg(unix)]
use unix as platform;
#[cfg(windows)]
use windows as platform;
