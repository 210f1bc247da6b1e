//! What every matrix is held to, whatever gate its script states.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::tokens::{on_progress, project_of};
use crate::fidelity::{self, Comparison, PinnedInputs, Score, UnusableFile};
use crate::model::{Activity, Problem};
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
        &call.script.suite.adapters,
        &project_of(call),
        &call.deadline(),
        &on_progress(call),
    )?;
    call.depends_on(provenance.lock_path());
    let discrepancies = provenance.verify(&call.deadline())?.discrepancies;
    if discrepancies.is_empty() {
        return Ok(provenance.locked_fixtures()?);
    }
    let lock = files::display(&provenance.lock_path());
    let listed: Vec<_> =
        discrepancies.iter().take(MAX_DISCREPANCIES_SHOWN).map(ToString::to_string).collect();
    let problem = Problem::new(format!(
        "the inputs differ from {lock} in {}\n{}",
        text::count(discrepancies.len(), "way"),
        listed.join("\n")
    ));
    Err(problem
        .lasting()
        .help("if that is intended, run `rhaiform generate`, then `rhaiform lock`")
        .into())
}

pub(super) fn object_to_recoveries(
    call: &Call,
    score: &Score,
    known_held: &BTreeMap<String, String>,
) {
    for grammar in known_held
        .keys()
        .filter(|grammar| score.grammars.contains_key(*grammar) && !score.held.contains(grammar))
    {
        call.object(
            Problem::new(format!("`{grammar}` is listed as held, but passes now"))
                .help("take it out of `known_held`"),
        );
    }
}

pub(super) fn keep_document(call: &Call, path: &Path, wanted: &str) -> Fallible {
    match files::read_text(path) {
        Ok(text) if text == wanted => {}
        _ if call.settings().matrices.update => {
            output::write(path, wanted)?;
            call.emit(Activity::Print(format!("updated {}", files::display(path))));
        }
        found => {
            let state = if found.is_ok() { "stale" } else { "missing or unreadable" };
            call.object(
                Problem::new(format!("{} is {state}", files::display(path)))
                    .help("run the same command with --update"),
            );
        }
    }
    Ok(())
}

pub(super) fn object_to_breakdowns(call: &Call, comparison: &Comparison) {
    if let Some(error) = comparison.broken_triple().and_then(|triple| triple.error.as_ref()) {
        let help = "a broken subject fails every matrix; if only some grammars break it, list them in `known_held`";
        call.object(Problem::new(error.lines().next().unwrap_or_default()).help(help));
    }
}

/// Says what a comparison's score does not cover.
pub(super) fn mention_gaps(call: &Call, comparison: &Comparison) {
    let Comparison { triples, unusable, lacking, .. } = comparison;
    if !unusable.is_empty() {
        call.emit(Activity::Print(UnusableFile::list(unusable)));
    }
    if !lacking.is_empty() {
        call.emit(Activity::Print(format!("the samples have no file for {}", lacking.join(", "))));
    }
    // A source tree may well have blank files.
    let blank = triples
        .iter()
        .filter(|triple| triple.is_blank && call.settings().matrices.samples.is_none());
    for sample in BTreeSet::from_iter(blank.map(|triple| &triple.sample)) {
        call.warn(
            Problem::new(format!("{sample} is blank, so it checks nothing"))
                .help("write some code in it"),
        );
    }
}
