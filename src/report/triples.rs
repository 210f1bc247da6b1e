//! Words a matrix's results: the remark on its line, and what is wrong with each triple.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::fidelity::{Adapter, Comparison, Score, Triple};
use crate::model::CaseResult;
use crate::support::text;

const MAX_SAMPLES_SHOWN: usize = 8;
const MAX_HELD_NAMED: usize = 6;

/// What goes beside a case's status, on one line: its score, and why it did not simply pass.
pub(super) fn remark_with_reason(case: &CaseResult) -> String {
    let parts = [Some(remark(case)), case.reason().map(|reason| text::one_line(&reason))];
    Vec::from_iter(parts.into_iter().flatten().filter(|part| !part.is_empty())).join(": ")
}

/// Such as "466 of 468 triples; held: ahk2". Empty for a script that compared nothing.
fn remark(case: &CaseResult) -> String {
    let remark = |compared: &Comparison| {
        let Score { overall, held, html_compared, .. } = Score::of(&compared.triples);
        let mut remark = format!("{} of {} triples", overall.passed, overall.total);
        if html_compared > 0 {
            let _ = write!(remark, ", {html_compared} with HTML");
        }
        match held.len() {
            0 => remark,
            1..=MAX_HELD_NAMED => format!("{remark}; held: {}", held.join(", ")),
            many => format!("{remark}; {many} grammars held"),
        }
    };
    text::visible(&case.comparisons.iter().map(remark).collect::<Vec<_>>().join("; "))
}

/// Why a triple that did not pass is no failure of the run, if it is none.
pub(super) fn excuse<'a>(
    case: &CaseResult,
    compared: &'a Comparison,
    triple: &Triple,
) -> Option<&'a str> {
    let known = compared.known_held.get(&triple.grammar).map(String::as_str);
    known.or(case.failure().is_none().then_some("reported, but not gated"))
}

pub(super) fn name(triple: &Triple) -> String {
    let sample =
        if triple.stem == triple.grammar { String::new() } else { format!("/{}", triple.stem) };
    text::visible(&format!("{}{sample} ({})", triple.grammar, triple.theme))
}

/// The sample's line with the first difference.
pub(super) fn line(triple: &Triple) -> usize {
    triple.diffs.first().filter(|diff| diff.html.is_none()).map_or(1, |diff| diff.line)
}

/// The first line of [`explain`].
pub(super) fn headline(triple: &Triple) -> String {
    match (&triple.error, triple.diffs.first()) {
        (Some(error), _) => text::visible(error.lines().next().unwrap_or_default()),
        (None, diff) => {
            let first = diff
                .and_then(|diff| Some(diff.to_string().lines().next()?.to_owned()))
                .unwrap_or_default();
            text::visible(&format!(
                "{}; the first: {first}",
                text::count(triple.diff_count, "difference")
            ))
        }
    }
}

/// The error or the first difference of a failed triple, and the command that shrinks its source.
pub(super) fn explain(compared: &Comparison, triple: &Triple) -> String {
    let explanation = triple.error.clone().unwrap_or_else(|| {
        let first = triple.diffs.first().map(ToString::to_string).unwrap_or_default();
        let count = text::count(triple.diff_count, "difference");
        format!(
            "{}, {}: {count}\n{}\nshrink it: {}",
            triple.sample,
            triple.theme,
            first.trim_end(),
            minimize_command(compared, triple)
        )
    });
    text::visible(&explanation)
}

/// One failed triple of each of the first few samples; the other themes seldom add anything.
pub(super) fn explain_all(case: &CaseResult) -> String {
    let mut seen = BTreeSet::new();
    let triples = case
        .comparisons
        .iter()
        .flat_map(|compared| compared.triples.iter().map(move |triple| (compared, triple)));
    let failed = triples.filter(|(compared, triple)| {
        !triple.passed && !compared.known_held.contains_key(&triple.grammar)
    });
    let samples: Vec<_> = failed.filter(|(_, triple)| seen.insert(&triple.sample)).collect();
    let shown = samples.iter().take(MAX_SAMPLES_SHOWN).map(|(compared, triple)| {
        format!("\n{}\n", text::indent(&explain(compared, triple), "  "))
    });
    let mut explanation: String = shown.collect();
    if let Some(more @ 1..) = samples.len().checked_sub(MAX_SAMPLES_SHOWN) {
        let _ = writeln!(
            explanation,
            "\n  and {}; --html FILE shows them all",
            text::count(more, "more sample")
        );
    }
    explanation
}

fn minimize_command(compared: &Comparison, triple: &Triple) -> String {
    let words = [
        "rhaiform",
        "minimize",
        &triple.sample,
        "--grammar",
        &triple.grammar,
        "--theme",
        &triple.theme,
        "--subject",
        &compared.subject,
    ];
    let oracle = (compared.oracle != Adapter::VscodeTextmate.to_string())
        .then_some(["--oracle", &compared.oracle]);
    words
        .into_iter()
        .chain(oracle.into_iter().flatten())
        .map(text::quoted)
        .collect::<Vec<_>>()
        .join(" ")
}
