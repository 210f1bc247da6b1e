//! Describes a matrix's results: the remark on its line, and what is wrong with each triple.

use std::fmt::Write;

use crate::data::CaseResult;
use crate::data::screens::ScreenHunt;
use crate::data::tokens::{CauseGroup, Comparison, Hunt, Score, Triple};
use crate::fidelity::Adapter;
use crate::support::text;

const MAX_CAUSES_SHOWN: usize = 8;
const MAX_CAUSES_NAMED: usize = 30;
const MAX_NAMED: usize = 6;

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
            1..=MAX_NAMED => format!("{remark}; held: {}", held.join(", ")),
            many => format!("{remark}; {many} grammars held"),
        }
    };
    let remarks = case.comparisons.iter().map(remark).chain(case.hunts.iter().map(Hunt::headline));
    let remarks = remarks.chain(case.screen_hunts.iter().map(ScreenHunt::headline));
    text::visible(&Vec::from_iter(remarks).join("; "))
}

/// The reason why a failed triple does not fail the run, or `None` if it does.
pub(super) fn reason_tolerated<'a>(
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

/// The error or the first difference of a failed triple with its rule, and the command that shrinks its source.
pub(super) fn explain(compared: &Comparison, triple: &Triple) -> String {
    let explanation = triple.error.clone().unwrap_or_else(|| {
        let first = triple.diffs.first().map(ToString::to_string).unwrap_or_default();
        let count = text::count(triple.diff_count, "difference");
        let cause = triple.cause().map(|cause| format!("\n{cause}")).unwrap_or_default();
        format!(
            "{}, {}: {count}\n{}{cause}\nshrink it: {}",
            triple.sample,
            triple.theme,
            first.trim_end(),
            minimize_command(compared, triple)
        )
    });
    text::visible(&explanation)
}

/// One failed triple for each of the first few causes, and what each hunt found that is new.
pub(super) fn explain_all(case: &CaseResult) -> String {
    let mut parts = Vec::new();
    for compared in &case.comparisons {
        let groups =
            Vec::from_iter(compared.cause_groups().into_iter().filter(|group| !group.is_known));
        let (shown, rest) = groups.split_at(groups.len().min(MAX_CAUSES_SHOWN));
        parts.extend(shown.iter().map(|group| explain_group(compared, group)));
        if !rest.is_empty() {
            let headings = String::from_iter(
                rest.iter().take(MAX_CAUSES_NAMED).map(|group| format!("\n  {}", heading(group))),
            );
            parts.push(format!(
                "and {}; --html FILE shows them all{headings}",
                text::count(rest.len(), "more cause")
            ));
        }
        parts.extend(
            compared
                .unexplained
                .iter()
                .map(|why| format!("The rules behind these cannot be named: {why}")),
        );
    }
    paragraphs(parts) + explain_hunts(case).as_str()
}

/// What each of the case's hunts found that is new.
pub(super) fn explain_hunts(case: &CaseResult) -> String {
    let sources = case.hunts.iter().flat_map(Hunt::new_findings).map(ToString::to_string);
    let screens = case.screen_hunts.iter().flat_map(ScreenHunt::new_findings);
    paragraphs(sources.chain(screens.map(ToString::to_string)))
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    let paragraph = |part: String| format!("\n{}\n", text::indent(&text::visible(&part), "  "));
    parts.into_iter().map(paragraph).collect()
}

fn explain_group(compared: &Comparison, group: &CauseGroup) -> String {
    let mut triples = Vec::from_iter(group.triples.iter().map(|&index| &compared.triples[index]));
    triples.dedup_by_key(|triple| &triple.sample);
    let mut lines = vec![explain(compared, triples[0])];
    let others = triples[1..].iter().take(MAX_NAMED);
    lines.extend(others.map(|Triple { sample, grammar, theme, .. }| {
        format!("also in {sample} ({grammar}, {theme})")
    }));
    if let Some(more @ 1..) = triples.len().checked_sub(1 + MAX_NAMED) {
        lines.push(format!("and in {}", text::count(more, "more sample")));
    }
    format!("{}\n{}", heading(group), text::indent(&lines.join("\n"), "  "))
}

/// Such as "go#/repository/keywords: 2 triples in go, markdown".
fn heading(CauseGroup { title, grammars, triples, .. }: &CauseGroup) -> String {
    let grammars = match grammars.len() {
        ..=MAX_NAMED => Vec::from_iter(grammars.iter().map(String::as_str)).join(", "),
        many => text::count(many, "grammar"),
    };
    format!("{title}: {} in {grammars}", text::count(triples.len(), "triple"))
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
