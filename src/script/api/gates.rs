//! The checks that apply to every matrix, in addition to its script's own gate.

use std::collections::BTreeMap;
use std::path::Path;

use super::tokens::on_progress;
use crate::data::tokens::{Comparison, Score, Triple, UnusableFile};
use crate::data::{Activity, Problem};
use crate::fidelity;
use crate::fidelity::PinnedInputs;
use crate::script::call::Call;
use crate::script::errors::thrown::Fallible;
use crate::support::{files, output, text};

const MAX_DISCREPANCIES_SHOWN: usize = 20;

/// The lock's fixture digests, provided that everything else is as the lock says.
pub(super) fn verified_digests(
    call: &Call,
    pinned: &PinnedInputs,
) -> Fallible<Option<fidelity::Digests>> {
    let provenance = pinned.locate(
        &call.suite().highlighters,
        call.project(),
        &call.deadline(),
        &on_progress(call),
    )?;
    call.depends_on(provenance.lock_path());
    let verification = provenance.verify(&call.deadline())?;
    let discrepancies = verification.discrepancies;
    if discrepancies.is_empty() {
        return Ok(provenance.locked_fixtures()?);
    }
    let lock = files::display(&provenance.lock_path());
    if let Some(advice) = verification.advice {
        let message = format!("{lock} pins other things than the script describes\n{advice}");
        return Err(Problem::mistake(message)
            .help("`rhaiform verify` lists the differences")
            .into());
    }
    let listed: Vec<_> =
        discrepancies.iter().take(MAX_DISCREPANCIES_SHOWN).map(ToString::to_string).collect();
    let problem = Problem::mistake(format!(
        "the inputs differ from {lock} in {}\n{}",
        text::count(discrepancies.len(), "way"),
        listed.join("\n")
    ));
    Err(problem.help("if that is intended, run `rhaiform generate`, then `rhaiform lock`").into())
}

pub(super) fn fail_if_held_ones_pass(
    call: &Call,
    score: &Score,
    known_held: &BTreeMap<String, String>,
) {
    for grammar in known_held
        .keys()
        .filter(|grammar| score.grammars.contains_key(*grammar) && !score.held.contains(grammar))
    {
        call.fail_at_end(
            Problem::mistake(format!("`{grammar}` is listed as held, but passes now"))
                .help("take it out of `known_held`"),
        );
    }
}

pub(super) fn keep_document(call: &Call, path: &Path, wanted: &str) -> Fallible {
    match files::read_text(path) {
        Ok(text) if text == wanted => {}
        _ if !is_free_for_table(path) => {
            let problem = Problem::cannot_check(format!(
                "{} is not a table that rhaiform wrote, and was left as it is",
                files::display(path)
            ));
            call.fail_at_end(problem.help("give `documented` a file of its own, and link to that"));
        }
        _ if call.settings().matrices.update => {
            output::write(path, wanted)?;
            call.emit(Activity::Print(format!("updated {}", files::display(path))));
        }
        found => {
            let state = if found.is_ok() { "stale" } else { "missing or unreadable" };
            call.fail_at_end(
                Problem::mistake(format!("{} is {state}", files::display(path)))
                    .help("run the same command with --update"),
            );
        }
    }
    Ok(())
}

fn is_free_for_table(path: &Path) -> bool {
    !path.exists()
        || files::read_text(path)
            .is_ok_and(|text| text.trim().is_empty() || Score::is_markdown(&text))
}

pub(super) fn fail_if_subject_broke(call: &Call, comparison: &Comparison) {
    if let Some(error) = comparison.broken_triple().and_then(|triple| triple.error.as_ref()) {
        let help = match comparison.has_any_answer() {
            true => {
                "a broken subject fails every matrix; if only some grammars break it, list them in `known_held`"
            }
            false => "the subject answered nothing at all, which `known_held` does not cover",
        };
        call.fail_at_end(Problem::breakdown(error.lines().next().unwrap_or_default()).help(help));
    }
}

/// Says what a comparison's score does not cover, and fails the case for a blank sample.
pub(super) fn mention_gaps(call: &Call, comparison: &Comparison) {
    let Comparison { triples, unusable, lacking, .. } = comparison;
    if !unusable.is_empty() {
        call.emit(Activity::Print(UnusableFile::list(unusable)));
    }
    if !lacking.is_empty() {
        call.emit(Activity::Print(format!("the samples have no file for {}", lacking.join(", "))));
    }
    // A source tree may well have some blank files.
    let are_blanks_allowed =
        call.settings().matrices.samples.is_some() && triples.iter().any(|triple| !triple.is_blank);
    if let Some(Triple { sample, .. }) =
        triples.iter().find(|triple| triple.is_blank && !are_blanks_allowed)
    {
        let problem = Problem::mistake(format!("{sample} is blank, so it checks nothing"));
        call.fail_at_end(problem.help("write some code in it"));
    }
}
