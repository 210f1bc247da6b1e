//! The [`Repl`]: the script API one entry at a time, from a terminal or a pipe.

mod changes;
mod commands;
mod editor;
mod highlight;
mod history;
mod input;
mod pretty;
mod probes;
mod shell;
mod transcript;

pub(crate) use shell::Repl;
