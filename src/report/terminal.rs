//! The [`Terminal`] reporter: a line a case, live progress where there is a screen, and the
//! failures in full at the end.

use std::collections::HashSet;
use std::time::Duration;

use anstyle::Style;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Conclusion, triples};
use crate::script::{Activity, Verdict};
use crate::suite::{CaseResult, Event, SuiteRun};
use crate::support::output::{self, BAD, FAINT, GOOD, NOTABLE, STRONG, say};
use crate::support::{files, text};

/// Keeps one long name from pushing every line to the right.
const MAX_NAME_COLUMN: usize = 32;
const MAX_PRINTED_CHARS: usize = 100_000;

#[derive(Default)]
pub(crate) struct Terminal {
    live: Option<ProgressBar>,
    name_column: usize,
    /// The targets and tasks that have had their line.
    announced: HashSet<String>,
    keeps_stdout_clear: bool,
}

impl Terminal {
    /// For a command whose standard output is its result.
    pub(crate) fn on_stderr() -> Self {
        Self { keeps_stdout_clear: true, ..Self::default() }
    }

    pub(crate) fn observe(&mut self, event: &Event) {
        match event {
            Event::SuiteStarted { selection, round } => {
                let names = selection.scripts.iter().map(|script| script.name.chars().count());
                self.name_column = names.max().unwrap_or(0).min(MAX_NAME_COLUMN);
                let again = if *round > 1 { format!(", round {round}") } else { String::new() };
                let folder = one_line(&files::display(&selection.suite.folder));
                say(format!(
                    "{STRONG}{folder}{STRONG:#}: {}{again}",
                    text::count(selection.scripts.len(), "script")
                ));
            }
            Event::CaseStarted(script) => self.start(&script.name),
            Event::Activity(activity) => self.show(activity),
            Event::CaseFinished(case) => {
                self.stop();
                say(self.case_line(case));
            }
        }
    }

    /// Shows a spinner on a terminal until [`Self::stop`].
    pub(crate) fn start(&mut self, name: &str) {
        let live =
            ProgressBar::new_spinner().with_prefix(one_line(name)).with_style(style("{wide_msg}"));
        if !live.is_hidden() {
            live.enable_steady_tick(Duration::from_millis(100));
        }
        self.live = Some(live);
    }

    pub(crate) fn stop(&mut self) {
        if let Some(live) = self.live.take() {
            live.finish_and_clear();
        }
    }

    pub(crate) fn show(&mut self, activity: &Activity) {
        match *activity {
            Activity::Target { role, name } => self.announce(format!("{role}: {name}")),
            Activity::Print(printed) => {
                self.above_spinner(|| {
                    say(text::indent(
                        &text::visible(&text::clip(printed, MAX_PRINTED_CHARS)),
                        "        ",
                    ))
                });
            }
            Activity::Progress { task, done, total } => match (&self.live, total) {
                (Some(live), Some(total)) => {
                    live.set_style(style("{msg} {bar:24} {pos}/{len}"));
                    live.set_message(task.to_owned());
                    live.set_length(total as u64);
                    live.set_position(done as u64);
                }
                (_, None) => self.announce(task.to_owned()),
                (None, Some(_)) => {}
            },
            Activity::Exchange(_)
            | Activity::Process { .. }
            | Activity::Artifact { .. }
            | Activity::Evidence { .. } => {}
        }
    }

    fn announce(&mut self, line: String) {
        if self.announced.insert(line.clone()) {
            let print = if self.keeps_stdout_clear { output::warn } else { say };
            self.above_spinner(|| print(format!("  {FAINT}{}{FAINT:#}", one_line(&line))));
        }
    }

    fn above_spinner(&self, print: impl FnOnce()) {
        match &self.live {
            Some(live) => live.suspend(print),
            None => print(),
        }
    }

    fn case_line(&self, case: &CaseResult) -> String {
        let (label, style, detail) = match &case.outcome.verdict {
            Verdict::Passed => ("ok  ", GOOD, triples::remark(case)),
            Verdict::Skipped(reason) => ("skip", NOTABLE, one_line(reason)),
            Verdict::Failed(failure) if case.outcome.comparisons.is_empty() => {
                ("FAIL", BAD, failure.title())
            }
            Verdict::Failed(failure) => {
                ("FAIL", BAD, format!("{}: {}", triples::remark(case), failure.title()))
            }
        };
        let (name, width, took) =
            (one_line(&case.script.name), self.name_column, text::duration(case.duration));
        format!("  {style}{label}{style:#}  {name:width$}  {FAINT}{took:>7}{FAINT:#}  {detail}")
            .trim_end()
            .to_owned()
    }

    /// The lines that follow a suite's cases.
    pub(crate) fn suite_finished(conclusion: &Conclusion) {
        let Conclusion { run, goldens, report_path, .. } = conclusion;
        for case in &run.cases {
            let name = one_line(&case.script.name);
            if let Some(failure) = &case.flaky {
                say(format!(
                    "  {NOTABLE}flaky{NOTABLE:#} {name}: passed on attempt {}, after: {}",
                    run.attempts,
                    failure.title()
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
            say(format!("  {FAINT}goldens: {}{FAINT:#}", check.summary));
        }
        say(format!("  {FAINT}report: {}{FAINT:#}\n", report_path.display()));
    }

    pub(crate) fn failures(run: &SuiteRun) {
        for case in &run.cases {
            if let Some(failure) = case.failure() {
                let name = one_line(&format!("{}/{}", run.selection.suite.name, case.script.name));
                say(format!(
                    "{BAD}FAIL{BAD:#} {STRONG}{name}{STRONG:#}\n{}",
                    failure.render(output::has_colour()) + triples::explain_all(case).as_str()
                ));
            }
        }
    }

    /// Every failure in full, then a line for each suite.
    pub(crate) fn run_finished(conclusions: &[Conclusion]) {
        for conclusion in conclusions {
            let suite = one_line(conclusion.name());
            Self::failures(&conclusion.run);
            if let Some(failure) = conclusion.golden_failure() {
                say(format!(
                    "{BAD}FAIL{BAD:#} {STRONG}{suite}{STRONG:#} does not match its goldens\n{}\n",
                    text::indent(&failure, "  ")
                ));
            }
            if let Some(artifacts) =
                conclusion.artifacts.as_ref().filter(|_| conclusion.run.tally().failed > 0)
            {
                say(format!(
                    "{FAINT}The trace and the logs are in {}{FAINT:#}\n",
                    artifacts.display()
                ));
            }
        }
        for conclusion in conclusions {
            let style: Style = if conclusion.conforms() { GOOD } else { BAD };
            let flaky = conclusion.run.cases.iter().filter(|case| case.flaky.is_some()).count();
            let notes = [
                (flaky > 0).then(|| format!(" ({flaky} flaky)")),
                conclusion.golden_failure().map(|_| ", but the goldens do not match".to_owned()),
            ];
            let (name, tally, notes) = (
                one_line(conclusion.name()),
                conclusion.run.tally(),
                notes.into_iter().flatten().collect::<String>(),
            );
            say(format!(
                "{style}{name}: {tally}{notes}{style:#} {FAINT}in {}{FAINT:#}",
                text::duration(conclusion.run.duration)
            ));
        }
    }
}

fn style(rest: &str) -> ProgressStyle {
    ProgressStyle::with_template(&format!("  {{spinner}}     {{prefix}}  {{elapsed}}  {rest}"))
        .expect("the template is valid")
}

fn one_line(text: &str) -> String {
    text::visible(&text::excerpt(text)).replace('\n', "\\n")
}
