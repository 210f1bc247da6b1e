//! `docs`: the reference of the script API, as Markdown or for an editor.

use super::exit::Result;
use crate::data::Outcome;
use crate::script;
use crate::support::output;

#[derive(clap::Args)]
pub(super) struct DocsArgs {
    /// Print a Rhai definition file (.d.rhai) for editors instead
    #[arg(long)]
    definitions: bool,
}

pub(super) fn execute(args: &DocsArgs) -> Result {
    output::emit(if args.definitions { script::definitions() } else { script::reference_page() });
    Ok(Outcome::Conforms)
}
