//! Makes the page's data for each comparison of tokens and for each hunt.

use serde_json::{Value, json};

use super::causes;
use super::link::PageLink;
use crate::data::CaseResult;
use crate::data::tokens::{Comparison, Hunt, Triple, UnusableFile};
use crate::report::triples;
use crate::support::text;

pub(super) fn matrices(case: &CaseResult, link: &PageLink) -> Vec<Value> {
    let numbered = case.comparisons.iter().zip(1..);
    numbered.map(|(compared, number)| matrix(case, compared, link.part(number))).collect()
}

pub(super) fn hunts(case: &CaseResult, link: &PageLink) -> Vec<Value> {
    let numbered = case.hunts.iter().zip(1..);
    numbered.map(|(found, number)| hunt(found, &link.part(format!("hunt-{number}")))).collect()
}

fn matrix(case: &CaseResult, compared: &Comparison, link: PageLink) -> Value {
    let triple = |triple: &Triple| {
        let mismatch = (!triple.passed).then(|| {
            json!({
                "title": triples::name(triple),
                "why_allowed": triples::reason_tolerated(case, compared, triple).map(text::visible),
                "explanation": triples::explain(compared, triple),
                "excerpt": triple.excerpt,
            })
        });
        json!({
            "grammar": text::visible(&triple.grammar),
            "theme": text::visible(&triple.theme),
            "sample": text::visible(&triple.sample),
            "ms": triple.seconds * 1e3,
            "mismatch": mismatch,
        })
    };
    let Comparison { lacking, unexplained, .. } = compared;
    let caveats = [
        unusable(&compared.unusable),
        lacking.first().map(|_| format!("The samples have no file for {}", lacking.join(", "))),
        unexplained.as_ref().map(|why| format!("The rules at fault cannot be named: {why}")),
    ];
    json!({
        "link": link,
        "subject": text::visible(&compared.subject),
        "oracle": text::visible(&compared.oracle),
        "triples": Value::from_iter(compared.triples.iter().map(triple)),
        "causes": causes::list(compared),
        "caveats": Value::from_iter(caveats.iter().flatten().map(|it| text::visible(it))),
    })
}

fn hunt(hunt: &Hunt, link: &PageLink) -> Value {
    let findings = hunt.counterexamples.iter().map(|found| {
        json!({
            "link": link.child(&found.grammar).child(&found.file_name()),
            "source": found.source,
            "mismatch": {
                "title": text::visible(&found.title()),
                "why_allowed": found.held.as_deref().map(text::visible),
                "explanation": text::visible(&found.to_string()),
                "excerpt": found.excerpt,
            },
        })
    });
    let caveats = hunt.caveats().into_iter().chain(unusable(&hunt.unusable));
    json!({
        "subject": text::visible(&hunt.subject),
        "oracle": text::visible(&hunt.oracle),
        "headline": hunt.headline(),
        "findings": Value::from_iter(findings),
        "caveats": Value::from_iter(caveats.map(|it| text::visible(&it))),
    })
}

fn unusable(files: &[UnusableFile]) -> Option<String> {
    (!files.is_empty()).then(|| UnusableFile::list(files))
}
