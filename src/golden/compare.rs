//! Compares reports from several platforms, or from an old and a new build.

use std::fmt;

use super::flat::{Collision, differences, flatten};
use super::rules::{COMMON, Rules};
use crate::data::{GoldenCheck, Report, ReportedCase};
use crate::support::{files, text};

/// How a case's result in a later report differs from the first report.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CaseChange {
    Fixed,
    Regressed,
    StillFailing,
}

impl CaseChange {
    /// Lists each case that fails in either report. A known failure counts as a failure.
    pub(crate) fn between<'a>(old: &Report, new: &'a Report) -> Vec<(Self, &'a str)> {
        let fails = |report: &Report, name: &str| {
            report.cases.get(name).is_some_and(ReportedCase::has_failed)
                || report.known_failure(name).is_some()
        };
        let change = |(name, case): (&'a String, &ReportedCase)| {
            let change = match (fails(old, name), fails(new, name)) {
                (true, true) => Self::StillFailing,
                (false, true) => Self::Regressed,
                (true, false) if case.text("status") == Some("passed") => Self::Fixed,
                _ => return None,
            };
            Some((change, name.as_str()))
        };
        new.cases.iter().filter_map(change).collect()
    }
}

impl fmt::Display for CaseChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Fixed => "fixed",
            Self::Regressed => "regressed",
            Self::StillFailing => "still failing",
        })
    }
}

/// Checks each named report against the invariants, then against the first.
pub(crate) fn compare(
    rules: &Rules,
    reports: &[(String, Report)],
) -> Result<GoldenCheck, Collision> {
    let help =
        "a field that may differ between platforms belongs in whitelist.json, with its reason";
    let mut check = GoldenCheck {
        summary: files::display(&rules.folder),
        help: Some(help.into()),
        ..GoldenCheck::default()
    };
    let mut first = None;
    for (name, report) in reports {
        let fields = report.for_goldens();
        let flat = rules.comparable(flatten(&fields)?, true);
        // Reports must not pass just because they share a failure, or because none of them ran a
        // case.
        let red = Vec::from_iter(
            report.cases.iter().filter(|(case, _)| report.failed_or_was_blocked(case)),
        );
        check.add(
            name,
            red.iter().map(|(case, entry)| match entry.has_failed() {
                true => format!("the case {case} failed"),
                false => format!("the case {case} was kept from running"),
            }),
        );
        check.add(name, report.list("failures").map(text::one_line));
        let is_red_otherwise = red.is_empty() && report.declares_failure();
        check.add(
            name,
            is_red_otherwise.then_some("its run did not conform (`build.conforms` is false)"),
        );
        check.add(name, has_run_nothing(report).then_some("none of its cases ran"));
        check.add(&format!("{name} against {COMMON}"), rules.broken_invariants(&fields));
        let (first_name, first_flat) = first.get_or_insert_with(|| (name, flat.clone()));
        check.add(&format!("{name} against {first_name}"), differences(first_flat, &flat));
    }
    Ok(check)
}

fn has_run_nothing(report: &Report) -> bool {
    report.cases.iter().all(|(name, case)| {
        case.text("status") == Some("skipped") && report.known_failure(name).is_none()
    })
}
