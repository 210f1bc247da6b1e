//! Chooses the kind of hunt.

use super::{grammars, screens, sources};
use crate::cli::exit::Result;
use crate::support::interrupt::Interrupt;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(in crate::cli) struct HuntArgs {
    #[command(subcommand)]
    kind: Option<HuntKind>,
    #[command(flatten)]
    sources: sources::SourcesArgs,
}

#[derive(clap::Subcommand)]
enum HuntKind {
    /// Search for sources that a highlighter gets wrong; this is what plain `hunt` does
    Sources(sources::SourcesArgs),
    /// Search for made-up grammars and themes that a highlighter gets wrong
    Grammars(grammars::GrammarsArgs),
    /// Search for bytes that a terminal draws wrongly
    Screens(screens::ScreensArgs),
}

pub(in crate::cli) fn execute(args: &HuntArgs, interrupt: &Interrupt) -> Result {
    match &args.kind {
        None => sources::execute(&args.sources, interrupt),
        Some(HuntKind::Sources(args)) => sources::execute(args, interrupt),
        Some(HuntKind::Grammars(args)) => grammars::execute(args, interrupt),
        Some(HuntKind::Screens(args)) => screens::execute(args, interrupt),
    }
}
