//! The page's data on token fidelity: each comparison's triples.

use serde_json::{Value, json};

use super::link::Link;
use crate::fidelity::{Comparison, Triple};
use crate::model::CaseResult;
use crate::report::triples;
use crate::support::text;

pub(super) fn all_of(case: &CaseResult, link: &Link) -> Vec<Value> {
    let numbered = case.comparisons.iter().zip(1..);
    numbered.map(|(compared, number)| matrix(case, compared, link.part(number))).collect()
}

fn matrix(case: &CaseResult, compared: &Comparison, link: Link) -> Value {
    let triple = |triple: &Triple| {
        let mismatch = (!triple.passed).then(|| {
            json!({
                "title": triples::name(triple),
                "excuse": triples::excuse(case, compared, triple).map(text::visible),
                "explanation": triples::explain(compared, triple),
                "excerpt": triple.excerpt,
            "command": null,
            })
        });
        let [grammar, theme, sample] =
            [&triple.grammar, &triple.theme, &triple.sample].map(|name| text::visible(name));
        json!({ "grammar": grammar, "theme": theme, "sample": sample, "mismatch": mismatch })
    };
    json!({
        "link": link,
        "subject": text::visible(&compared.subject),
        "oracle": text::visible(&compared.oracle),
        "triples": Value::from_iter(compared.triples.iter().map(triple)),
        "causes": [],
    })
}
