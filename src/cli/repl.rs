//! `repl`: probes a runtime.

use super::exit::{Result, system_error};
use super::options::{AttachArgs, RuntimeArgs};
use crate::data::{Outcome, Problem};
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
        // Failing to attach is a set-up problem, not a failure of the runtime.
        Some(_) => Problem {
            message: format!("cannot attach: {}", problem.message),
            blame: Blame::Setup,
            ..*problem
        },
        None => *problem,
    })?;
    repl.run().map_err(system_error)?;
    Ok(Outcome::Conforms)
}
