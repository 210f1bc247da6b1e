//! Arguments in, exit code out. Each subcommand has a file.

mod args;
#[cfg(any(feature = "builtin-runtime", feature = "builtin-tokenizer"))]
mod builtin;

pub use args::main;
