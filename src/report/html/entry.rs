//! An [`Entry`] is one row of the page. It stands for a case, or for a problem of a whole suite.
//!
//! `browser/data.d.ts` declares the same types for the page's JavaScript.

use serde::Serialize;
use serde_json::Value;

use super::failure::ShownFailure;
use super::fidelity;
use super::link::PageLink;
use super::origin::Origin;
use super::recordings::{Recording, Recordings};
use super::screen_hunts::screen_hunts;
use crate::data::{CaseResult, Conclusion, Failure, GoldenCheck, Problem, Severity, Status};
use crate::report::triples;
use crate::support::text;

const MAX_FIELD_CHARS: usize = 2000;

#[derive(Serialize)]
pub(super) struct SuiteEntries<'a> {
    pub(super) name: String,
    pub(super) conforms: bool,
    pub(super) summary: String,
    pub(super) took: String,
    notes: Vec<String>,
    cases: Vec<Entry<'a>>,
    /// The failures and warnings that belong to no single case.
    problems: Vec<Entry<'a>>,
}

#[derive(Serialize)]
pub(super) struct Entry<'a> {
    pub(super) link: PageLink,
    pub(super) name: String,
    /// A case's status, or `warning`.
    pub(super) status: String,
    /// The one line that is shown beside the name.
    pub(super) remark: String,
    #[serde(skip)]
    pub(super) was_blocked: bool,
    took: String,
    failure: Option<ShownFailure>,
    pub(super) warnings: Vec<ShownFailure>,
    rerun: Option<String>,
    recording: Option<&'a Recording>,
    matrices: Vec<Value>,
    hunts: Vec<Value>,
    screen_hunts: Vec<Value>,
    fields: Vec<(String, String)>,
}

impl<'a> SuiteEntries<'a> {
    pub(super) fn of(conclusion: &Conclusion, recordings: &'a Recordings, origin: &Origin) -> Self {
        let Conclusion { name, run, diagnostics, goldens, paths, .. } = conclusion;
        let link = PageLink::to_suite(name);
        let case = |case: &CaseResult| Entry {
            remark: remark(conclusion, case),
            rerun: case.any_failure().and_then(|_| origin.rerun(run, case)),
            recording: recordings.get(&case.name),
            ..Entry::of_case(link.child(&case.name), case)
        };
        let remarks = diagnostics.iter().zip(1..).map(|(remark, number)| {
            Entry::of_remark(link.part(format!("remark-{number}")), "(suite)", remark)
        });
        let mismatches =
            goldens.iter().filter_map(|it| Entry::of_goldens(link.part("goldens"), it));
        let golden_notes = goldens.iter().map(|check| format!("Goldens: {}", check.summary));
        let artifacts = paths.artifacts.iter();
        let artifacts = artifacts.map(|folder| format!("Trace and logs: {}", folder.display()));
        Self {
            name: text::visible(name),
            conforms: conclusion.conforms(),
            summary: text::visible(&conclusion.summary()),
            took: text::duration(run.duration),
            notes: artifacts.chain(golden_notes).map(|note| text::visible(&note)).collect(),
            cases: run.cases.iter().map(case).collect(),
            problems: remarks.chain(mismatches).collect(),
        }
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.cases.iter().chain(&self.problems)
    }
}

impl Entry<'_> {
    fn new(link: PageLink, name: &str, status: impl ToString) -> Self {
        Self {
            link,
            name: text::visible(name),
            status: status.to_string(),
            remark: String::new(),
            was_blocked: false,
            took: String::new(),
            failure: None,
            warnings: Vec::new(),
            rerun: None,
            recording: None,
            matrices: Vec::new(),
            hunts: Vec::new(),
            screen_hunts: Vec::new(),
            fields: Vec::new(),
        }
    }

    fn of_case(link: PageLink, case: &CaseResult) -> Self {
        let field = |(key, value): (&String, &Value)| {
            (text::visible(key), text::visible(&text::clip(&value.to_string(), MAX_FIELD_CHARS)))
        };
        Self {
            was_blocked: case.was_blocked(),
            took: text::duration(case.duration),
            failure: case.any_failure().map(ShownFailure::of),
            warnings: case.warnings.iter().map(ShownFailure::of).collect(),
            matrices: fidelity::matrices(case, &link),
            hunts: fidelity::hunts(case, &link),
            screen_hunts: screen_hunts(case, &link),
            fields: case.fields.iter().map(field).collect(),
            ..Self::new(link, &case.name, case.status())
        }
    }

    fn of_remark(link: PageLink, name: &str, remark: &Failure) -> Self {
        let shown = ShownFailure::of(remark);
        let entry = Self { remark: remark.title(), ..Self::new(link, name, Status::Failed) };
        match remark.severity {
            Severity::Error => Self { failure: Some(shown), ..entry },
            Severity::Warning => Self { status: "warning".into(), warnings: vec![shown], ..entry },
        }
    }

    fn of_goldens(link: PageLink, check: &GoldenCheck) -> Option<Self> {
        let lines = check.mismatches.iter().map(|it| format!("{}: {}", it.file, it.text));
        let lines = Vec::from_iter(lines);
        let places = text::count(lines.len(), "place");
        let remark = text::one_line(&format!("{places}: {}", lines.first()?));
        let problem = Problem {
            evidence: Some(lines.join("\n")),
            help: check.help.clone(),
            ..Problem::wrong_answer(format!("the goldens do not match, in {places}"))
        };
        Some(Self { remark, ..Self::of_remark(link, "(goldens)", &Failure::new(problem, None)) })
    }
}

fn remark(Conclusion { run, .. }: &Conclusion, case: &CaseResult) -> String {
    let remark = triples::remark_with_reason(case);
    match case.status() {
        Status::Flaky => format!("passed on attempt {}, after: {remark}", run.attempts),
        // The status beside the remark already says "known failure".
        Status::KnownFailure => remark.replacen("known failure: ", "", 1),
        _ if run.repeats > 1 && case.times_failed > 0 => {
            let rate = format!("failed {} of {} times", case.times_failed, run.repeats);
            if remark.is_empty() { rate } else { format!("{rate}: {remark}") }
        }
        _ => remark,
    }
}
