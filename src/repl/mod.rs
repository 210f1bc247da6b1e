//! The [`Repl`]: the script API one entry at a time, from a terminal or a pipe.

mod changes;
mod commands;
mod editor;
mod highlight;
mod history;
mod input;
mod inspect;
mod main_loop;
mod pretty;
mod transcript;

pub(crate) use main_loop::Repl;
