//! JUnit XML, with a test case for each script, each triple and each suite's goldens.

use std::path::Path;
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestRerun, TestSuite};

use super::{Conclusion, triples};
use crate::FileError;
use crate::script::Verdict;
use crate::suite::CaseResult;
use crate::support::{files, secrets, text};

pub(crate) fn write_junit(path: &Path, conclusions: &[Conclusion]) -> Result<(), FileError> {
    let mut report = Report::new("rhaiform");
    for conclusion in conclusions {
        let name = text::visible(conclusion.name());
        let mut suite = TestSuite::new(&name);
        suite.set_time(conclusion.run.duration);
        for (role, target) in &conclusion.run.targets {
            suite.add_property((role.as_str(), text::visible(target).as_str()));
        }
        for case in &conclusion.run.cases {
            suite.add_test_case(test_case(
                &name,
                &text::visible(&case.script.name),
                status(case),
                case.duration,
            ));
            suite.add_test_cases(triple_cases(&name, case));
        }
        if let Some(mismatches) = conclusion.golden_failure() {
            suite.add_test_case(test_case(
                &name,
                "goldens",
                failed("the report does not match its goldens", &mismatches),
                Duration::ZERO,
            ));
        }
        report.add_test_suite(suite);
    }
    report.set_time(conclusions.iter().map(|conclusion| conclusion.run.duration).sum());
    let xml = report
        .to_string()
        .map_err(|error| FileError::on("write", path)(std::io::Error::other(error)))?;
    files::write(path, secrets::redact(xml))
}

fn status(case: &CaseResult) -> TestCaseStatus {
    match &case.outcome.verdict {
        Verdict::Failed(failure) => failed(&failure.title(), &failure.render(false)),
        Verdict::Skipped(reason) => skipped(reason),
        Verdict::Passed => {
            let mut status = TestCaseStatus::success();
            if let Some(failure) = &case.flaky {
                let mut rerun = TestRerun::new(NonSuccessKind::Failure);
                rerun.set_message(failure.title()).set_description(failure.render(false));
                status.add_rerun(rerun);
            }
            status
        }
    }
}

fn triple_cases(suite: &str, case: &CaseResult) -> Vec<TestCase> {
    let class = format!("{suite}.{}", text::visible(&case.script.name));
    let mut cases = Vec::new();
    for compared in &case.outcome.comparisons {
        cases.extend(compared.triples.iter().map(|triple| {
            let status = match triples::excuse(case, compared, triple) {
                _ if triple.passed => TestCaseStatus::success(),
                Some(excuse) => skipped(&format!("held ({excuse}): {}", triples::headline(triple))),
                None => failed(&triples::headline(triple), &triples::explain(compared, triple)),
            };
            test_case(
                &class,
                &triples::name(triple),
                status,
                Duration::try_from_secs_f64(triple.seconds).unwrap_or_default(),
            )
        }));
    }
    cases
}

fn test_case(class: &str, name: &str, status: TestCaseStatus, time: Duration) -> TestCase {
    let mut case = TestCase::new(name, status);
    case.set_classname(class).set_time(time);
    case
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
