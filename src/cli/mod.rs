//! Arguments in, exit code out. Each subcommand has a file.

mod args;
mod builtin;
mod check;
mod compare;
mod coverage;
mod diff;
mod docs;
mod entry;
mod exit;
mod explore;
mod generate;
mod help;
mod hunt;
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
mod prune;
mod repl;
mod rerun;
mod run;

pub use entry::main;
