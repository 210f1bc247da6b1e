//! `check`: mistakes in scripts, found without launching anything.

use std::path::PathBuf;

use super::exit::Result;
use super::options::default_settings;
use crate::data::Outcome;
use crate::report::draw_failure;
use crate::run;
use crate::run::Choice;
use crate::support::interrupt::Interrupt;
use crate::support::output::{BAD, GOOD, say};
use crate::support::{output, text};

#[derive(clap::Args)]
pub(super) struct CheckArgs {
    /// Suites (folders) or single scripts [default: cases and matrices]
    paths: Vec<PathBuf>,
}

pub(super) fn execute(args: CheckArgs, interrupt: &Interrupt) -> Result {
    let found = run::check(&Choice::of(args.paths), &default_settings(interrupt)?)?;
    let mistakes = found.mistakes;
    for mistake in &mistakes {
        say(draw_failure(mistake, output::has_colour()));
    }
    let scripts = text::count(found.scripts.len(), "script");
    match mistakes.len() {
        0 => say(format!("{GOOD}no mistakes{GOOD:#} in {scripts}")),
        count => say(format!("{BAD}{}{BAD:#} in {scripts}", text::count(count, "mistake"))),
    }
    Ok(Outcome::of_failures(&mistakes))
}
