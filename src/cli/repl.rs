//! `repl`: probes a runtime.

use super::exit::{Error, Exit, Result};
use super::options::{AttachArgs, RuntimeArgs};
use crate::repl::Repl;
use crate::run::Choice;
use crate::support::interrupt::Interrupt;
use crate::support::output;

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
    match Repl::start(settings, &cases.paths()?[0]) {
        Ok(repl) => repl.run()?,
        Err(problem) if attach.is_some() => {
            return Err(Error::cannot_run(format!("cannot attach: {}", problem.message)));
        }
        Err(problem) => {
            output::warn(crate::model::Failure::new(*problem, None).render(output::has_colour()));
            return Ok(Exit::DoesNotConform);
        }
    }
    Ok(Exit::Conforms)
}
