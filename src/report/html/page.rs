//! The [`HtmlPage`] reporter, which puts the page together.

use std::path::PathBuf;

use maud::{PreEscaped, html};
use serde_json::json;

use super::entry::SuiteEntries;
use super::origin::{Origin, RerunFlag};
use super::overview;
use super::recordings::{Recorder, Recordings};
use crate::FileError;
use crate::data::{Event, Outcome, RunConclusion};
use crate::report::ownership::OutputKind;
use crate::report::reporter::Reporter;
use crate::support::blame::Blame;

const STYLE: &str = include_str!("browser/page.css");
/// The browser loads nothing from anywhere else, whatever the page's data holds.
const SECURITY_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
/// Each module comes after the modules that it imports.
const MODULES: [&str; 13] = [
    include_str!("browser/dom.js"),
    include_str!("browser/controls.js"),
    include_str!("browser/syntax.js"),
    include_str!("browser/timeline.js"),
    include_str!("browser/failure.js"),
    include_str!("browser/tokens.js"),
    include_str!("browser/dialog.js"),
    include_str!("browser/matrix.js"),
    include_str!("browser/hunt.js"),
    include_str!("browser/screen-hunt.js"),
    include_str!("browser/entries.js"),
    include_str!("browser/toolbar.js"),
    include_str!("browser/main.js"),
];

pub(in crate::report) struct HtmlPage {
    path: PathBuf,
    origin: Origin,
    recorder: Recorder,
    /// There is one item for each suite that has ended.
    recordings: Vec<Recordings>,
}

impl HtmlPage {
    pub(in crate::report) fn new(path: PathBuf, rerun_flags: Option<Vec<RerunFlag>>) -> Self {
        let origin = Origin::now(rerun_flags);
        Self { path, origin, recorder: Recorder::default(), recordings: Vec::new() }
    }

    fn render(&self, run: &RunConclusion) -> String {
        let suites = run.suites.iter().zip(&self.recordings);
        let suites = Vec::from_iter(
            suites.map(|(suite, recordings)| SuiteEntries::of(suite, recordings, &self.origin)),
        );
        let (verdict, class) = match run.outcome() {
            Outcome::Conforms => ("Conforms", "passed"),
            Outcome::Failed(Blame::Setup) => ("Could not be checked", "warning"),
            Outcome::Failed(_) => ("Does not conform", "failed"),
        };
        let overview = overview::render(&self.origin.facts(run), &suites);
        // Without `<`, nothing in the data can end its element or open a comment.
        let data = json!(suites).to_string().replace('<', "\\u003c");
        // The files are joined into one module, so they share a scope and need no imports.
        let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
        let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
        let page = html! {
            // A later run knows its own page by this spelling, and by the end of the title.
            (PreEscaped("<!doctype html>\n"))
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(SECURITY_POLICY);
                    title { (verdict) " · rhaiform" }
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    header { h1 class=(class) { (verdict) } (overview) }
                    main { noscript { "The details need JavaScript." } }
                    script type="application/json" id="data" { (PreEscaped(data)) }
                    script type="module" { (PreEscaped(script)) }
                }
            }
        };
        page.into_string()
    }
}

impl Reporter for HtmlPage {
    fn report(&mut self, event: &Event) -> Result<(), FileError> {
        match event {
            Event::SuiteStarted { round, .. } => self.recorder.start_round(*round),
            Event::Case(event) => self.recorder.observe(event),
            Event::SuiteConcluded(suite) => {
                self.recordings.push(std::mem::take(&mut self.recorder).finish(&suite.run));
            }
            Event::RunConcluded(run) => {
                return OutputKind::Page.write(&self.path, &self.render(run));
            }
        }
        Ok(())
    }
}
