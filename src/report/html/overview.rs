//! The first screen, which needs no script: what ran, and a link to everything that went wrong.
//!
//! This is the only place where users' text is written as HTML, always through [`escaped`].

use super::entry::{Entry, SuiteEntries};
use super::origin::RunFacts;
use crate::support::text;

pub(super) fn render(RunFacts { started, others }: &RunFacts, suites: &[SuiteEntries]) -> String {
    let totals: String = suites.iter().map(total).collect();
    let fact = |(label, value): &(&str, String)| {
        format!("<div><dt>{label}</dt><dd>{}</dd></div>\n", escaped(value))
    };
    let facts: String = others.iter().map(fact).collect();

    let (mut failures, mut notices) = (Vec::new(), Vec::new());
    for (suite, entry) in suites.iter().flat_map(|it| it.entries().map(move |entry| (it, entry))) {
        match entry.status.as_str() {
            "failed" => failures.push(row(suite, entry, &entry.status, &entry.remark)),
            "flaky" | "known failure" => {
                notices.push(row(suite, entry, &entry.status, &entry.remark));
            }
            _ => {}
        }
        notices.extend(entry.warnings.iter().map(|it| row(suite, entry, "warning", &it.title)));
    }
    for suite in suites {
        let mut blocked = suite.entries().filter(|entry| entry.was_blocked);
        if let Some(first) = blocked.next() {
            let cases = text::count(1 + blocked.count(), "case");
            let remark = format!("{cases} did not run, from this one on: {}", first.remark);
            notices.push(row(suite, first, "skipped", &remark));
        }
    }
    let failures = list("failures", &text::count(failures.len(), "failure"), &failures);
    let notices = list("notices", "Also worth a look", &notices);
    format!(
        r#"<ul class="totals">
{totals}</ul>
<dl class="facts">
<div><dt>Started</dt><dd><time datetime="{started}">{started}</time></dd></div>
{facts}</dl>
{failures}{notices}"#
    )
}

fn total(suite: &SuiteEntries) -> String {
    let tone = if suite.conforms { "passed" } else { "failed" };
    let [name, summary, took] =
        [&suite.name, &suite.summary, &suite.took].map(|text| escaped(text));
    format!(
        "<li><b>{name}</b> <span class=\"{tone}\">{summary}</span> \
         <span class=\"faint\">{took}</span></li>\n"
    )
}

fn list(class: &str, title: &str, rows: &[String]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    format!("<nav class=\"{class}\">\n<h2>{title}</h2>\n<ol>\n{}</ol>\n</nav>\n", rows.concat())
}

fn row(suite: &SuiteEntries, entry: &Entry, status: &str, remark: &str) -> String {
    let [name, remark] = [&format!("{}/{}", suite.name, entry.name), remark].map(escaped);
    format!(
        "<li><a href=\"#{}\"><span class=\"status\" data-status=\"{status}\">{status}</span> \
         <b>{name}</b> <span class=\"remark\">{remark}</span></a></li>\n",
        entry.link
    )
}

/// For the text of an element, and not for an attribute.
fn escaped(text: &str) -> String {
    text::visible(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
