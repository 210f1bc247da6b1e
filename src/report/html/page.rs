//! Gathers the page's data. Users' text reaches the page only as JSON, and its DOM only as text.

use std::path::Path;

use serde_json::{Value, json};

use crate::FileError;
use crate::fidelity::Comparison;
use crate::report::{Conclusion, triples};
use crate::script::{Failure, Location, Verdict};
use crate::suite::CaseResult;
use crate::support::{files, secrets, text};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
/// How much of a script is shown on each side of the failing span.
const CONTEXT_LINES: usize = 60;
const SCREEN_ROWS: usize = 60;
const MAX_CODE_CHARS: usize = 20_000;

pub(crate) fn write_html(path: &Path, conclusions: &[Conclusion]) -> Result<(), FileError> {
    let suites: Value = conclusions.iter().map(suite).collect();
    // Without `<`, nothing in the data can end its element or open a comment.
    let data = secrets::redact(suites.to_string()).replace('<', "\\u003c");
    let verdict =
        if conclusions.iter().all(Conclusion::conforms) { "Conforms" } else { "Does not conform" };
    files::write(
        path,
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{verdict} · rhaiform</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>{verdict}</h1>
<noscript>The details need JavaScript.</noscript>
<script type="application/json" id="data">{data}</script>
<script type="module">
{SCRIPT}</script>
</body>
</html>
"#
        ),
    )
}

fn suite(conclusion: &Conclusion) -> Value {
    let Conclusion { run, goldens, .. } = conclusion;
    let targets = run.targets.iter().map(|(role, name)| format!("{role}: {name}"));
    let notes: Vec<_> =
        targets.chain(goldens.iter().map(|check| format!("goldens: {}", check.summary))).collect();
    json!({
        "name": text::visible(conclusion.name()),
        "conforms": conclusion.conforms(),
        "summary": format!("{} in {}", run.tally(), text::duration(run.duration)),
        "notes": notes,
        "goldens": conclusion.golden_failure(),
        "cases": run.cases.iter().map(|result| case(result, conclusion)).collect::<Value>(),
    })
}

fn case(case: &CaseResult, conclusion: &Conclusion) -> Value {
    let (status, remark) = match (&case.outcome.verdict, &case.flaky) {
        (Verdict::Passed, None) => ("passed", triples::remark(case)),
        (Verdict::Passed, Some(failure)) => ("flaky", failure.title()),
        (Verdict::Skipped(reason), _) => ("skipped", text::visible(reason)),
        (Verdict::Failed(failure), _) => ("failed", failure.title()),
    };
    json!({
        "name": text::visible(&case.script.name),
        "status": status,
        "remark": remark,
        "took": text::duration(case.duration),
        "fields": case.outcome.fields.iter().map(|(key, value)| json!([key, text::excerpt(&value.to_string())])).collect::<Value>(),
        "failure": case.failure().or(case.flaky.as_deref()).map(failure),
        "timeline": conclusion.timelines.get(&case.script.name),
        "matrices": case.outcome.comparisons.iter().map(|compared| matrix(case, compared)).collect::<Value>(),
    })
}

fn failure(failure: &Failure) -> Value {
    let shown = |text: &str| text::visible(&text::clip(text.trim_end(), MAX_CODE_CHARS));
    json!({
        "message": failure.to_string(),
        "evidence": failure.problem.evidence.as_deref().map(shown),
        "help": failure.problem.help.as_deref().map(shown),
        "code": failure.trail.iter().rev().map(code).collect::<Value>(),
        "screen": failure.screen.as_ref().map(|screen| json!({ "pane": screen.pane_id.to_string(), "text": shown(&text::tail(&screen.text, SCREEN_ROWS)) })),
    })
}

/// A script, cut into the text before the failing span, the span and the text after it.
fn code(at: &Location) -> Value {
    let (source, span) = (&at.source.text, at.span());
    let first_line = at.line.saturating_sub(CONTEXT_LINES).max(1);
    let before: String = source[..span.start].split_inclusive('\n').skip(first_line - 1).collect();
    let after: String = source[span.end..].split_inclusive('\n').take(CONTEXT_LINES).collect();
    let parts = [&before, &source[span], after.trim_end()]
        .map(|part| text::visible(&text::clip(part, MAX_CODE_CHARS)));
    json!({ "file": at.source.name, "firstLine": first_line, "parts": parts })
}

fn matrix(case: &CaseResult, compared: &Comparison) -> Value {
    let cells = compared.triples.iter().map(|triple| {
        let failure = (!triple.passed).then(|| {
            json!({
                "title": triples::name(triple),
                "excuse": triples::excuse(case, compared, triple),
                "explanation": triples::explain(compared, triple),
                "excerpt": triple.excerpt,
            })
        });
        json!({ "grammar": triple.grammar, "theme": triple.theme, "failure": failure })
    });
    json!({ "subject": compared.subject, "oracle": compared.oracle, "triples": cells.collect::<Value>() })
}
