//! The [`Terminal`] reporter prints a line for each case, live progress on a terminal, and full
//! failures at the end.

use std::collections::HashSet;
use std::path::PathBuf;

use super::diagnostic::draw_failure;
use super::progress::ProgressLine;
use super::reporter::Reporter;
use super::triples;
use crate::FileError;
use crate::data::{Activity, CaseEvent, CaseResult, Conclusion, Event, Selection, Status};
use crate::support::output::{BAD, FAINT, GOOD, NOTABLE, STRONG, say};
use crate::support::text::one_line;
use crate::support::{files, output, text};

/// Keeps one long name from pushing every line to the right.
const MAX_NAME_COLUMN: usize = 32;
const MAX_PRINTED_CHARS: usize = 100_000;
const MAX_CHANGES_SHOWN: usize = 40;

#[derive(Default)]
pub(super) struct Terminal {
    progress: Option<ProgressLine>,
    name_column: usize,
    /// The targets that have already been printed for this suite.
    announced: HashSet<String>,
}

impl Reporter for Terminal {
    fn report(&mut self, event: &Event) -> Result<(), FileError> {
        match event {
            Event::SuiteStarted { name, selection, round, .. } => {
                self.start_suite(name, selection, *round)
            }
            Event::Case(CaseEvent::Started { name, .. } | CaseEvent::Resumed(name)) => {
                self.progress = None;
                self.progress = Some(ProgressLine::start(name));
            }
            Event::Case(CaseEvent::Activity(activity)) => self.show(activity),
            Event::Case(CaseEvent::Finished(case)) => {
                self.progress = None;
                say(self.case_line(case));
            }
            Event::SuiteConcluded(conclusion) => {
                self.progress = None;
                end_suite(conclusion);
            }
            Event::RunConcluded(run) => {
                run.suites.iter().for_each(show_warnings);
                run.suites.iter().for_each(show_failures);
                mention_left_out(&run.left_out);
                run.suites.iter().for_each(closing_line);
            }
        }
        Ok(())
    }
}

impl Terminal {
    fn start_suite(&mut self, name: &str, selection: &Selection, round: usize) {
        let widths = selection.scripts.iter().map(|script| script.name.chars().count());
        (self.name_column, self.progress) = (widths.max().unwrap_or(0).min(MAX_NAME_COLUMN), None);
        self.announced.retain(|_| round > 1);
        let again = if round > 1 { format!(", round {round}") } else { String::new() };
        let shell = name
            .rfind('[')
            .filter(|_| name != selection.suite.name)
            .map_or("", |start| &name[start..]);
        let heading = one_line(&(files::display(&selection.suite.folder) + shell));
        say(format!(
            "{STRONG}{heading}{STRONG:#}: {}{again}",
            text::count(selection.scripts.len(), "script")
        ));
    }

    fn show(&mut self, activity: &Activity) {
        let line = match (activity, &mut self.progress) {
            (Activity::Target(kind, name), _)
                if self.announced.insert(format!("{kind}: {name}")) =>
            {
                format!("  {FAINT}{kind}: {}{FAINT:#}", one_line(name))
            }
            (Activity::Print(printed), _) => {
                text::indent(&text::visible(&text::clip(printed, MAX_PRINTED_CHARS)), "        ")
            }
            (Activity::Progress { task, done, total }, Some(progress)) => {
                return progress.show(task, *done, *total);
            }
            _ => return,
        };
        match &self.progress {
            Some(progress) => progress.print(line),
            None => say(line),
        }
    }

    fn case_line(&self, case: &CaseResult) -> String {
        let (label, style) = match case.status() {
            Status::Passed | Status::Flaky => ("ok  ", GOOD),
            Status::Skipped => ("skip", NOTABLE),
            Status::KnownFailure => ("xfail", NOTABLE),
            Status::Failed => ("FAIL", BAD),
        };
        let (name, width) = (one_line(&case.name), self.name_column);
        let (took, remark) = (text::duration(case.duration), triples::remark_with_reason(case));
        let line = format!(
            "  {style}{label:5}{style:#} {name:width$}  {FAINT}{took:>7}{FAINT:#}  {remark}"
        );
        line.trim_end().to_owned()
    }
}

/// The lines that follow a suite's cases.
fn end_suite(Conclusion { run, goldens, paths, .. }: &Conclusion) {
    for case in &run.cases {
        let name = one_line(&case.name);
        if let Some(failure) = &case.flaky {
            let (attempt, title) = (run.attempts, failure.title());
            say(format!(
                "  {NOTABLE}flaky{NOTABLE:#} {name}: passed on attempt {attempt}, after: {title}"
            ));
        }
        if run.repeats > 1 {
            let (failed, style) =
                (case.times_failed, if case.times_failed > 0 { BAD } else { FAINT });
            let rate = 100.0 * failed as f64 / run.repeats as f64;
            say(format!(
                "  {style}{name}: failed {failed} of {} ({rate:.0}%){style:#}",
                run.repeats
            ));
        }
    }
    if let Some(check) = goldens {
        say(format!("  {FAINT}goldens: {}{FAINT:#}", text::visible(&check.summary)));
        check
            .changes
            .iter()
            .take(MAX_CHANGES_SHOWN)
            .for_each(|change| say(format!("    {}", one_line(change))));
        if let Some(more @ 1..) = check.changes.len().checked_sub(MAX_CHANGES_SHOWN) {
            say(format!("    and {more} more"));
        }
    }
    if let Some(report) = &paths.report {
        say(format!("  {FAINT}report: {}{FAINT:#}", report.display()));
    }
    say("");
}

fn show_warnings(conclusion: &Conclusion) {
    for (case, warning) in conclusion.warnings() {
        let (name, warning) =
            (one_line(&conclusion.name_of(case)), draw_failure(warning, output::has_colour()));
        say(format!("{NOTABLE}WARN{NOTABLE:#} {STRONG}{name}{STRONG:#}\n{warning}"));
    }
}

fn show_failures(conclusion: &Conclusion) {
    let fail = |case: Option<&str>, rest: String| {
        say(format!(
            "{BAD}FAIL{BAD:#} {STRONG}{}{STRONG:#}{rest}",
            one_line(&conclusion.name_of(case))
        ));
    };
    for case in &conclusion.run.cases {
        if let Some(failure) = case.failure() {
            fail(
                Some(&case.name),
                format!(
                    "\n{}{}",
                    draw_failure(failure, output::has_colour()),
                    triples::explain_all(case)
                ),
            );
        }
    }
    for failure in conclusion.own_failures() {
        fail(None, format!("\n{}", draw_failure(failure, output::has_colour())));
    }
    if let Some(mismatch_text) = conclusion.golden_mismatch_text() {
        fail(
            None,
            format!(" does not match its goldens\n{}\n", text::indent(&mismatch_text, "  ")),
        );
    }
    let has_failed_case = conclusion.run.tally().of(Status::Failed) > 0;
    if let Some(artifacts) = conclusion.paths.artifacts.as_ref().filter(|_| has_failed_case) {
        say(format!("{FAINT}The trace and the logs are in {}{FAINT:#}\n", artifacts.display()));
    }
}

fn mention_left_out(suites: &[PathBuf]) {
    if !suites.is_empty() {
        let names = Vec::from_iter(suites.iter().map(|folder| files::display(folder))).join(", ");
        let names = text::visible(&names);
        say(format!("{NOTABLE}Left out: {names}.{NOTABLE:#} `rhaiform run` runs every suite."));
    }
}

fn closing_line(conclusion: &Conclusion) {
    let style = if conclusion.conforms() { GOOD } else { BAD };
    let origin = match files::is_compiled_in(&conclusion.run.selection.suite.folder) {
        true => " (the compiled-in cases: no project is here)",
        false => "",
    };
    let (name, took) = (one_line(&conclusion.name), text::duration(conclusion.run.duration));
    say(format!(
        "{style}{name}: {}{style:#} {FAINT}in {took}{FAINT:#}{origin}",
        conclusion.summary()
    ));
}
