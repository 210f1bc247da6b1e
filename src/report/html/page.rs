//! Gathers the page's data. Users' text reaches the page only as JSON, and its DOM only as text.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::timeline::{Timeline, Timelines};
use crate::FileError;
use crate::fidelity::Comparison;
use crate::model::{CaseResult, Conclusion, Ending, Event, Failure, Location, RunConclusion};
use crate::report::reporter::Reporter;
use crate::report::triples;
use crate::support::{output, text};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
/// How much of a script is shown on each side of the failing span.
const CONTEXT_LINES: usize = 60;
const SCREEN_ROWS: usize = 60;
const MAX_CODE_CHARS: usize = 20_000;

pub(in crate::report) struct HtmlPage {
    path: PathBuf,
    timelines: Timelines,
    /// Those of each concluded suite, by case.
    kept: Vec<BTreeMap<String, Timeline>>,
}

impl HtmlPage {
    pub(in crate::report) fn new(path: PathBuf) -> Self {
        Self { path, timelines: Timelines::default(), kept: Vec::new() }
    }
}

impl Reporter for HtmlPage {
    fn report(&mut self, event: &Event) -> Result<(), FileError> {
        match event {
            Event::SuiteConcluded(suite) => {
                self.kept.push(std::mem::take(&mut self.timelines).of_round(suite.run.round))
            }
            Event::RunConcluded(run) => return write(&self.path, run, &self.kept),
            other => self.timelines.observe(other),
        }
        Ok(())
    }
}

fn write(
    path: &Path,
    run: &RunConclusion,
    timelines: &[BTreeMap<String, Timeline>],
) -> Result<(), FileError> {
    let suites: Value =
        run.suites.iter().zip(timelines).map(|(one, timelines)| suite(one, timelines)).collect();
    // Without `<`, nothing in the data can end its element or open a comment.
    let data = suites.to_string().replace('<', "\\u003c");
    let verdict = match run.ending() {
        Ending::Conforms => "Conforms",
        Ending::DoesNotConform => "Does not conform",
        Ending::CannotCheck => "Could not be checked",
    };
    output::write(
        path,
        &format!(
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

fn suite(conclusion: &Conclusion, timelines: &BTreeMap<String, Timeline>) -> Value {
    let Conclusion { run, goldens, .. } = conclusion;
    let targets = run.targets.iter().map(|(role, name)| format!("{role}: {name}"));
    let remarks = conclusion.own_failures().map(ToString::to_string);
    let warnings = conclusion.warnings().map(|(_, warning)| format!("warning: {warning:#}"));
    let goldens = goldens.iter().map(|check| format!("goldens: {}", check.summary));
    let notes: Vec<_> = targets.chain(goldens).chain(remarks).chain(warnings).collect();
    json!({
        "name": text::visible(&conclusion.name),
        "conforms": conclusion.conforms(),
        "summary": format!("{} in {}", conclusion.summary(), text::duration(run.duration)),
        "notes": notes,
        "goldens": conclusion.golden_objections(),
        "cases": run.cases.iter().map(|result| case(result, timelines)).collect::<Value>(),
    })
}

fn case(case: &CaseResult, timelines: &BTreeMap<String, Timeline>) -> Value {
    let (status, remark) = (case.status().to_string(), triples::remark_with_reason(case));
    json!({
        "name": text::visible(&case.name),
        "status": status,
        "remark": remark,
        "took": text::duration(case.duration),
        "fields": case.fields.iter().map(|(key, value)| json!([key, text::excerpt(&value.to_string())])).collect::<Value>(),
        "failure": case.any_failure().map(failure),
        "timeline": timelines.get(&case.name),
        "matrices": case.comparisons.iter().map(|compared| matrix(case, compared)).collect::<Value>(),
    })
}

fn failure(failure: &Failure) -> Value {
    let shown = |text: &str| text::visible(&text::clip(text.trim_end(), MAX_CODE_CHARS));
    json!({
        "message": failure.to_string(),
        "evidence": failure.problem.evidence.as_deref().map(shown),
        "help": failure.problem.help.as_deref().map(shown),
        "code": failure.trail.iter().rev().map(code).collect::<Value>(),
        "screen": failure.pane.as_ref().map(|screen| json!({ "pane": screen.pane_id.to_string(), "text": shown(&text::tail(&screen.text, SCREEN_ROWS)) })),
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
