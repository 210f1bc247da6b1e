//! What runs inside the terminal: this binary, when it has been started as a puppet.

mod echo;
mod input;
mod modes;
mod send;
mod serve;
mod terminal;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub(crate) use serve::run_if_puppet;
#[cfg(unix)]
use unix as platform;
#[cfg(windows)]
use windows as platform;
