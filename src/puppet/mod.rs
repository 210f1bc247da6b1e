//! Puppets: programs that run inside a terminal and do what the engine tells them.
//!
//! A puppet is this same binary under another name. The engine installs it in a [`PuppetFolder`] as
//! a [`PuppetProgram`]. Whenever that program is started, it connects back, and the engine gets a
//! [`Puppet`]. This layer knows nothing of panes: `nebula::PanePuppet` starts one in a pane.

mod connection;
mod error;
mod install;
mod program;
mod protocol;

pub(crate) use connection::Puppet;
pub(crate) use error::PuppetError;
pub(crate) use install::{PuppetFolder, PuppetProgram};
pub(crate) use program::run_if_puppet;
pub(crate) use protocol::{Startup, TerminalSize};
