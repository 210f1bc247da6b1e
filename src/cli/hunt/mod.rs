//! `hunt`: the searches for inputs on which a target and its oracle disagree.

mod common;
mod grammars;
mod screens;
mod sources;

use super::exit::Result;
use crate::support::interrupt::Interrupt;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(super) struct HuntArgs {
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

pub(super) fn execute(args: &HuntArgs, interrupt: &Interrupt) -> Result {
    match &args.kind {
        None => sources::execute(&args.sources, interrupt),
        Some(HuntKind::Sources(args)) => sources::execute(args, interrupt),
        Some(HuntKind::Grammars(args)) => grammars::execute(args, interrupt),
        Some(HuntKind::Screens(args)) => screens::execute(args, interrupt),
    }
}
