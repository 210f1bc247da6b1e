//! Arguments in, exit code out. Each subcommand has a file.

mod args;
#[cfg(any(feature = "builtin-runtime", feature = "builtin-tokenizer"))]
mod builtin;
mod check;
mod compare;
mod diff;
mod docs;
mod entry;
mod exit;
mod generate;
mod init;
mod list;
mod lock;
mod matrices;
mod merge;
mod minimize;
mod new;
mod options;
mod outputs;
mod prove;
mod repl;
mod run;

pub use entry::main;
