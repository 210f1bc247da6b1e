//! `prove`: every fault must be caught, and every case must catch one.

use std::cell::RefCell;
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::rc::Rc;

use super::exit::{Error, Exit, Result};
use super::options::RuntimeArgs;
use crate::report::Terminal;
use crate::script::Verdict;
use crate::suite::{self, Attempts, Choice, Finding, Sink, SuiteRun};
use crate::support::interrupt::Interrupt;
use crate::support::output::{self, BAD, FAINT, GOOD, NOTABLE, STRONG, say};
use crate::support::{files, text};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The suite, whose faults are in its faults/ folder
    #[arg(default_value = "cases")]
    suite: PathBuf,
    /// How many instances to run side by side; a trial spends most of its time waiting
    #[arg(long, value_name = "N", default_value = "4")]
    jobs: NonZeroUsize,
    #[command(flatten)]
    runtime: RuntimeArgs,
}

pub(super) fn execute(args: &Args, interrupt: &Interrupt) -> Result {
    if args.suite.is_file() {
        return Err(Error::cannot_run("`prove` takes a suite's folder, not one script"));
    }
    let settings = args.runtime.settings(None, interrupt)?;
    let choice = Choice::new(vec![args.suite.clone()], Vec::new(), Vec::new());
    let selection = choice.select(&settings)?.remove(0);
    let faults = suite::faults_of(&selection.suite)?;

    let terminal = RefCell::new(Terminal::default());
    let sink: Sink = Rc::new(move |event| terminal.borrow_mut().observe(event));
    let clean = suite::run(&selection, &settings, Attempts::Retry(0), &sink, SuiteRun::is_clean);
    if !clean.is_clean() {
        say("");
        Terminal::failures(&clean);
        say(format!(
            "{BAD}nothing was proved{BAD:#}: a clean run must come first ({})",
            clean.tally()
        ));
        return Ok(Exit::DoesNotConform);
    }

    say(format!("\n{STRONG}{}{STRONG:#}", text::count(faults.len(), "fault")));
    let width = faults.iter().map(|fault| files::stem(fault).chars().count()).max().unwrap_or(0);
    let (mut tested, mut caught, mut problems) = (HashSet::new(), 0, 0);
    suite::prove(&clean, &faults, &settings, args.jobs.get(), |fault, finding| {
        let (style, label, detail) = describe(&finding);
        say(format!(
            "  {style}{label:11}{style:#} {:width$}  {detail}",
            text::visible(&files::stem(fault))
        ));
        tested.extend(finding.case().map(str::to_owned));
        match finding {
            Finding::Caught { .. } => caught += 1,
            Finding::Moot { .. } => {}
            _ => problems += 1,
        }
    })?;
    if interrupt.is_raised() {
        return Ok(Exit::Interrupted);
    }
    for case in clean.cases.iter().filter(|case| {
        matches!(case.outcome.verdict, Verdict::Passed) && !tested.contains(&case.script.name)
    }) {
        let name = text::visible(&case.script.name);
        say(format!(
            "  {BAD}UNTESTED{BAD:#}    no fault tests the case {name}; add one to faults/ with `caught_by(\"{name}\");`"
        ));
        problems += 1;
    }
    let tally = format!("{caught} of {} caught", text::count(faults.len(), "fault"));
    say(match (problems, caught) {
        (0, 0) => format!("\n{BAD}nothing was proved{BAD:#}: every case skips on this target"),
        (0, _) => format!("\n{GOOD}{tally}{GOOD:#}"),
        _ => format!("\n{BAD}{tally}, {}{BAD:#}", text::count(problems, "problem")),
    });
    Ok(Exit::from_verdict(problems == 0 && caught > 0))
}

fn describe(finding: &Finding) -> (anstyle::Style, &'static str, String) {
    let case = text::visible(finding.case().unwrap_or_default());
    match finding {
        Finding::Caught { failure, .. } => (
            GOOD,
            "caught",
            format!("by {case}: {FAINT}{}{FAINT:#}", text::clip(&failure.title(), 80)),
        ),
        Finding::Missed { symptom, failure, .. } => (
            BAD,
            "MISSED",
            format!(
                "{case} failed, but not with \"{}\"\n{}",
                text::visible(symptom),
                failure.render(output::has_colour())
            ),
        ),
        Finding::Moot { .. } => (NOTABLE, "skipped", format!("{case} does not run on this target")),
        Finding::Survived { .. } => {
            (BAD, "SURVIVED", format!("{case} did not fail, so it does not check this"))
        }
        Finding::NeverFired { .. } => {
            (BAD, "NEVER FIRED", format!("it changed nothing that {case} sent or received"))
        }
        Finding::Broken(failure) => (
            BAD,
            "BROKEN",
            format!("it could not be tried\n{}", failure.render(output::has_colour())),
        ),
    }
}
