//! The [`HtmlPage`] reporter, which puts the page together.

use std::path::PathBuf;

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
/// Each comes after those that it imports.
const MODULES: [&str; 12] = [
    include_str!("browser/dom.js"),
    include_str!("browser/controls.js"),
    include_str!("browser/syntax.js"),
    include_str!("browser/timeline.js"),
    include_str!("browser/failure.js"),
    include_str!("browser/tokens.js"),
    include_str!("browser/dialog.js"),
    include_str!("browser/matrix.js"),
    include_str!("browser/hunt.js"),
    include_str!("browser/entries.js"),
    include_str!("browser/toolbar.js"),
    include_str!("browser/main.js"),
];

pub(in crate::report) struct HtmlPage {
    path: PathBuf,
    origin: Origin,
    recorder: Recorder,
    /// Those of each concluded suite.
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
        let (verdict, tone) = match run.outcome() {
            Outcome::Conforms => ("Conforms", "passed"),
            Outcome::Failed(Blame::Setup) => ("Could not be checked", "warning"),
            Outcome::Failed(_) => ("Does not conform", "failed"),
        };
        let overview = overview::render(&self.origin.facts(run), &suites);
        // Without `<`, nothing in the data can end its element or open a comment.
        let data = json!(suites).to_string().replace('<', "\\u003c");
        // As one module, the files share a scope and need no imports.
        let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
        let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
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
<header>
<h1 class="{tone}">{verdict}</h1>
{overview}</header>
<main><noscript>The details need JavaScript.</noscript></main>
<script type="application/json" id="data">{data}</script>
<script type="module">
{script}</script>
</body>
</html>
"#
        )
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
