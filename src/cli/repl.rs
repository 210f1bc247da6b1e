//! `repl`: probes a runtime.

use super::exit::{Result, system_error};
use super::options::{AttachArgs, RuntimeArgs};
use crate::data::{Ending, Problem};
use crate::repl::Repl;
use crate::run::Choice;
use crate::support::blame::Blame;
use crate::support::interrupt::Interrupt;

#[derive(clap::Args)]
pub(super) struct ReplArgs {
    #[command(flatten)]
    runtime: RuntimeArgs,
    #[command(flatten)]
    attach: AttachArgs,
}

pub(super) fn execute(args: &ReplArgs, interrupt: &Interrupt) -> Result {
    let attach = args.attach.attach.as_ref().map(Option::as_deref);
    let settings = args.runtime.settings(attach, interrupt)?;
    let cases = Choice::of_cases();
    let repl = Repl::start(settings, &cases.top_paths()?[0]).map_err(|problem| match attach {
        // An instance that cannot be reached is not the one that the user meant.
        Some(_) => Problem {
            message: format!("cannot attach: {}", problem.message),
            blame: Blame::Setup,
            ..*problem
        },
        None => *problem,
    })?;
    repl.run().map_err(system_error)?;
    Ok(Ending::Conforms)
}
