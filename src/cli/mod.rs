//! Arguments in, exit code out. Each subcommand has a file.

mod args;
#[cfg(any(feature = "builtin-runtime", feature = "builtin-tokenizer"))]
mod builtin;
mod check;
mod compare;
mod docs;
mod entry;
mod exit;
mod goldens;
mod list;
mod new;
mod options;
mod prove;
mod repl;
mod run;
mod watch;

pub use entry::main;
