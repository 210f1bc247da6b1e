//! Which shell a pane runs, and how it is started.

mod launcher;
mod program;

pub(super) use launcher::Launcher;
pub(super) use program::Shell;
