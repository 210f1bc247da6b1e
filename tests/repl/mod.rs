//! The REPL.

mod pipe;
mod terminal;
