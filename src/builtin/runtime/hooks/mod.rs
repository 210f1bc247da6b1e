//! The pipe on which agents send their hooks: a Unix socket, or on Windows a named pipe.

mod server;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub(super) use platform::HookPipe;
pub(super) use server::start;
#[cfg(unix)]
use unix as platform;
#[cfg(windows)]
use windows as platform;
