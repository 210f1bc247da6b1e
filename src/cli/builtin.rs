//! `builtin`: the built-in targets, as programs.

use std::env;
use std::time::Duration;

use clap::Subcommand;

use super::exit::{Error, Exit, Result};
use crate::Deadline;
use crate::fidelity::{AdapterPool, MatrixSettings};
use crate::run::project;
use crate::support::output;

#[derive(Subcommand)]
pub(super) enum BuiltinTarget {
    /// Start the headless runtime, the way Nebula starts
    #[cfg(feature = "builtin-runtime")]
    Runtime(crate::builtin::runtime::Args),
    /// Answer tokenizer requests on standard input
    #[cfg(feature = "builtin-tokenizer")]
    Tokenizer,
    /// Answer the same requests with the default oracle
    Oracle,
}

pub(super) fn execute(target: BuiltinTarget) -> Result {
    match target {
        #[cfg(feature = "builtin-runtime")]
        BuiltinTarget::Runtime(args) => crate::builtin::runtime::serve(args)?,
        #[cfg(feature = "builtin-tokenizer")]
        BuiltinTarget::Tokenizer => crate::builtin::tokenizer::serve()?,
        BuiltinTarget::Oracle => serve_oracle()?,
    }
    Ok(Exit::Conforms)
}

/// Node takes over this process's streams, and ends with its input.
fn serve_oracle() -> Result<()> {
    let (pool, deadline) = (AdapterPool::default(), Deadline::after(Duration::MAX));
    let highlighters = MatrixSettings::default().highlighters(
        &pool,
        &project::path("."),
        &deadline,
        &|progress| output::warn(progress.task),
    )?;
    let mut command = highlighters.oracle_command()?;
    // Whoever starts an adapter says which grammars and themes it is to use.
    for name in ["RHAIFORM_GRAMMARS", "RHAIFORM_THEMES"] {
        command.envs(env::var_os(name).map(|folder| (name, folder)));
    }
    match command.status()? {
        status if status.success() => Ok(()),
        status => Err(Error::cannot_run(format!("the oracle ended with {status}"))),
    }
}
