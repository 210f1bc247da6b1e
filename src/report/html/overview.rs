//! The page's first screen says what ran, and links to everything that went wrong. It is plain
//! HTML, so it works without JavaScript.

use maud::{Markup, html};

use super::entry::{Entry, SuiteEntries};
use super::origin::RunFacts;
use crate::support::text;

pub(super) fn render(RunFacts { started, others }: &RunFacts, suites: &[SuiteEntries]) -> Markup {
    let (failures, notices) = links(suites);
    html! {
        ul.totals {
            @for suite in suites {
                li {
                    b { (suite.name) } " "
                    span.passed[suite.conforms].failed[!suite.conforms] { (suite.summary) } " "
                    span.faint { (suite.took) }
                }
            }
        }
        dl.facts {
            div { dt { "Started" } dd { time datetime=(started) { (started) } } }
            @for (label, value) in others {
                div { dt { (label) } dd { (text::visible(value)) } }
            }
        }
        (list("failures", &text::count(failures.len(), "failure"), &failures))
        (list("notices", "Also worth a look", &notices))
    }
}

/// Gives the links to the failures, and the links to what deserves a look but fails nothing.
fn links(suites: &[SuiteEntries]) -> (Vec<Markup>, Vec<Markup>) {
    let (mut failures, mut notices) = (Vec::new(), Vec::new());
    for (suite, entry) in suites.iter().flat_map(|it| it.entries().map(move |entry| (it, entry))) {
        match entry.status.as_str() {
            "failed" => failures.push(link(suite, entry, &entry.status, &entry.remark)),
            "flaky" | "known failure" => {
                notices.push(link(suite, entry, &entry.status, &entry.remark));
            }
            _ => {}
        }
        notices.extend(entry.warnings.iter().map(|it| link(suite, entry, "warning", &it.title)));
    }
    for suite in suites {
        let mut blocked = suite.entries().filter(|entry| entry.was_blocked);
        if let Some(first) = blocked.next() {
            let cases = text::count(1 + blocked.count(), "case");
            let remark = format!("{cases} did not run, from this one on: {}", first.remark);
            notices.push(link(suite, first, "skipped", &remark));
        }
    }
    (failures, notices)
}

fn list(class: &str, title: &str, links: &[Markup]) -> Markup {
    html! {
        @if !links.is_empty() {
            nav class=(class) {
                h2 { (title) }
                ol { @for link in links { li { (link) } } }
            }
        }
    }
}

fn link(suite: &SuiteEntries, entry: &Entry, status: &str, remark: &str) -> Markup {
    html! {
        a href=(format!("#{}", entry.link)) {
            span.status data-status=(status) { (status) } " "
            b { (suite.name) "/" (entry.name) } " "
            span.remark { (text::visible(remark)) }
        }
    }
}
