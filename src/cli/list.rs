//! `list`: the scripts in the order in which they run.

use super::exit::Result;
use super::options::{ChoiceArgs, default_settings};
use crate::data::{Outcome, Script, Source};
use crate::support::interrupt::Interrupt;
use crate::support::output::{FAINT, NOTABLE, STRONG, say};
use crate::support::{files, text};

pub(super) fn execute(args: &ChoiceArgs, interrupt: &Interrupt) -> Result {
    let mut choice = args.among(args.paths.clone());
    choice.every_tier = choice.tiers.is_empty();
    for selection in choice.select(&default_settings(interrupt)?)? {
        say(format!(
            "{STRONG}{}{STRONG:#}",
            text::visible(&files::display(&selection.suite.folder))
        ));
        let width =
            selection.scripts.iter().map(|script| script.name.chars().count()).max().unwrap_or(0);
        for script in &selection.scripts {
            let critical = script.is_critical.then(|| "[critical] ".to_owned());
            let marks: String = critical
                .into_iter()
                .chain(script.tiers.iter().map(|tier| format!("[tier {tier}] ")))
                .collect();
            let (name, marks, purpose) = (
                text::visible(&script.name),
                text::visible(&marks),
                text::visible(&purpose(script)),
            );
            say(format!("  {name:width$}  {NOTABLE}{marks}{NOTABLE:#}{FAINT}{purpose}{FAINT:#}"));
        }
    }
    Ok(Outcome::Conforms)
}

/// The first line of the script's `//!` comment.
fn purpose(script: &Script) -> String {
    let text = Source::read(&script.path).map(|source| source.text).unwrap_or_default();
    text.lines()
        .next()
        .and_then(|line| line.strip_prefix("//!"))
        .unwrap_or_default()
        .trim()
        .to_owned()
}
