//! JUnit XML, with a test case for each case, each triple and each failure of a suite as a whole.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestRerun, TestSuite};

use super::diagnostic::draw_failure;
use super::github::from_workspace;
use super::ownership::OutputKind;
use super::reporter::Reporter;
use super::triples;
use crate::FileError;
use crate::data::{CaseResult, Conclusion, Event, Failure, Status};
use crate::support::blame::Blame;
use crate::support::text;

pub(super) struct JUnit(pub(super) PathBuf);

impl Reporter for JUnit {
    fn report(&mut self, event: &Event) -> Result<(), FileError> {
        let (Event::RunConcluded(run), Self(path)) = (event, &*self) else { return Ok(()) };
        let mut report = Report::new("rhaiform");
        report.add_test_suites(run.suites.iter().map(suite));
        report.set_time(run.suites.iter().map(|conclusion| conclusion.run.duration).sum());
        let xml = report
            .to_string()
            .map_err(std::io::Error::other)
            .map_err(FileError::on("write", path))?;
        OutputKind::JUnit.write(path, &xml)
    }
}

fn suite(conclusion: &Conclusion) -> TestSuite {
    let name = text::visible(&conclusion.name);
    let mut tests = Vec::new();
    for case in &conclusion.run.cases {
        let mut test = test_case(&name, &text::visible(&case.name), status(case), case.duration);
        let line = case
            .failure()
            .and_then(|failure| failure.trail.last())
            .filter(|at| at.source.path == case.script.path);
        place(&mut test, &case.script.path, line.map_or(1, |at| at.line));
        if let Some(warnings) = rendered(case.warnings.iter()) {
            test.set_system_err(warnings);
        }
        tests.push(test);
        tests.extend(triple_cases(&name, case));
    }
    let own = conclusion.own_failures().map(|failure| ("(suite)", failed_with(failure)));
    let goldens = conclusion
        .golden_mismatch_text()
        .map(|text| ("goldens", failed("the report does not match its goldens", &text)));
    tests.extend(
        own.chain(goldens).map(|(test, status)| test_case(&name, test, status, Duration::ZERO)),
    );
    number_duplicate_names(&mut tests);

    let mut suite = TestSuite::new(&name);
    suite.set_time(conclusion.run.duration).add_test_cases(tests);
    for (kind, target) in &conclusion.run.targets {
        suite.add_property((kind.to_string().as_str(), text::visible(target).as_str()));
    }
    if let Some(warnings) = rendered(
        conclusion.warnings().filter(|(case, _)| case.is_none()).map(|(_, warning)| warning),
    ) {
        suite.set_system_err(warnings);
    }
    suite
}

fn status(case: &CaseResult) -> TestCaseStatus {
    match (case.status(), case.any_failure()) {
        (Status::Failed, Some(failure)) => {
            let mut status = failed_with(failure);
            let findings = triples::explain_hunts(case);
            status.set_description(draw_failure(failure, false) + findings.as_str());
            status
        }
        (Status::Flaky, Some(failure)) => {
            let (mut status, mut rerun) =
                (TestCaseStatus::success(), TestRerun::new(NonSuccessKind::Failure));
            rerun.set_message(failure.title()).set_description(draw_failure(failure, false));
            status.add_rerun(rerun);
            status
        }
        (Status::Skipped | Status::KnownFailure, failure) => {
            let mut status = skipped(&case.reason().unwrap_or_default());
            failure.map(|failure| status.set_description(draw_failure(failure, false)));
            status
        }
        _ => TestCaseStatus::success(),
    }
}

fn triple_cases(suite: &str, case: &CaseResult) -> Vec<TestCase> {
    let class = format!("{suite}.{}", text::visible(&case.name));
    let mut tests = Vec::new();
    for compared in &case.comparisons {
        tests.extend(compared.triples.iter().map(|triple| {
            let status = match triples::reason_tolerated(case, compared, triple) {
                _ if triple.passed => TestCaseStatus::success(),
                Some(reason_tolerated) => {
                    skipped(&format!("held ({reason_tolerated}): {}", triples::headline(triple)))
                }
                None => failed(&triples::headline(triple), &triples::explain(compared, triple)),
            };
            let time = Duration::try_from_secs_f64(triple.seconds).unwrap_or_default();
            let mut test = test_case(&class, &triples::name(triple), status, time);
            place(&mut test, Path::new(&triple.sample), triples::line(triple));
            test
        }));
    }
    tests
}

/// GitLab keeps only one test of each name, which may be the one that passed.
fn number_duplicate_names(tests: &mut [TestCase]) {
    let mut seen = HashMap::new();
    for test in tests {
        let key = (test.classname.as_deref().unwrap_or_default().to_owned(), test.name.to_string());
        if let number @ 2.. = *seen.entry(key).and_modify(|count| *count += 1).or_insert(1) {
            test.name = format!("{} #{number}", test.name.as_str()).into();
        }
    }
}

fn place(test: &mut TestCase, file: &Path, line: usize) {
    if let Some(file) = from_workspace(file) {
        test.extra.insert("file".into(), text::visible(&file).into());
        test.extra.insert("line".into(), line.to_string().into());
    }
}

fn rendered<'a>(warnings: impl Iterator<Item = &'a Failure>) -> Option<String> {
    Some(warnings.map(|warning| draw_failure(warning, false)).collect())
        .filter(|text: &String| !text.is_empty())
}

fn test_case(class: &str, name: &str, status: TestCaseStatus, time: Duration) -> TestCase {
    let mut case = TestCase::new(name, status);
    case.set_classname(class).set_time(time);
    case
}

fn failed_with(failure: &Failure) -> TestCaseStatus {
    let kind = if failure.problem.blame == Blame::Setup {
        NonSuccessKind::Error
    } else {
        NonSuccessKind::Failure
    };
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(failure.title()).set_description(draw_failure(failure, false));
    status
}

fn failed(message: &str, description: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_message(message).set_description(description);
    status
}

fn skipped(reason: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::skipped();
    status.set_message(text::visible(reason));
    status
}
