//! `builtin`: the built-in targets, as programs.

use clap::Subcommand;

#[derive(Subcommand)]
pub(super) enum Target {
    /// Start the headless runtime, the way Nebula starts
    #[cfg(feature = "builtin-runtime")]
    Runtime(crate::builtin::runtime::Args),
    /// Answer tokenizer requests on standard input
    #[cfg(feature = "builtin-tokenizer")]
    Tokenizer,
}

pub(super) fn execute(target: Target) -> std::io::Result<()> {
    match target {
        #[cfg(feature = "builtin-runtime")]
        Target::Runtime(args) => crate::builtin::runtime::serve(args),
        #[cfg(feature = "builtin-tokenizer")]
        Target::Tokenizer => crate::builtin::tokenizer::serve(),
    }
}
