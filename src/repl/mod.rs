//! The [`Repl`]: the script API one entry at a time, from a terminal or a pipe.

mod changes;
mod editor;
mod highlight;
mod input;
mod pretty;
mod shell;
mod transcript;

pub(crate) use shell::Repl;
