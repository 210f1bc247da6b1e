//! Runs a selection in order, again if asked, and emits an event for all that happens.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Instant;

use super::{CaseResult, Event, Selection, Sink, SuiteRun};
use crate::script::{Activity, Host, Settings, Verdict};

/// How often a suite runs. Its cases share an instance, so it always runs whole and afresh.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Attempts {
    /// Until it is clean, at most this many more times.
    Retry(usize),
    /// This many times, whatever happens.
    Repeat(usize),
}

/// `conforms` judges one round; of repeated ones, the first that does not is the one returned.
pub(crate) fn run(
    selection: &Selection,
    settings: &Settings,
    attempts: Attempts,
    sink: &Sink,
    conforms: impl Fn(&SuiteRun) -> bool,
) -> SuiteRun {
    let started = Instant::now();
    let mut kept = run_once(selection, settings, 1, sink);
    match attempts {
        Attempts::Retry(retries) => {
            while !kept.is_clean() && kept.attempts <= retries && !settings.interrupt.is_raised() {
                let attempts = kept.attempts + 1;
                let earlier = std::mem::replace(
                    &mut kept,
                    SuiteRun { attempts, ..run_once(selection, settings, attempts, sink) },
                );
                for (case, before) in kept.cases.iter_mut().zip(earlier.cases) {
                    case.flaky = before.failure().cloned().map(Box::new).or(before.flaky);
                }
            }
            for case in kept
                .cases
                .iter_mut()
                .filter(|case| !matches!(case.outcome.verdict, Verdict::Passed))
            {
                case.flaky = None;
            }
        }
        Attempts::Repeat(times) => {
            while kept.repeats < times && !settings.interrupt.is_raised() {
                let repeats = kept.repeats + 1;
                let mut other = run_once(selection, settings, repeats, sink);
                if conforms(&kept) {
                    std::mem::swap(&mut kept, &mut other);
                }
                kept.repeats = repeats;
                for (case, other) in kept.cases.iter_mut().zip(other.cases) {
                    case.times_failed += other.times_failed;
                }
            }
        }
    }
    SuiteRun { duration: started.elapsed(), ..kept }
}

fn run_once(selection: &Selection, settings: &Settings, round: usize, sink: &Sink) -> SuiteRun {
    let started = Instant::now();
    sink(&Event::SuiteStarted { selection, round });
    let targets = Rc::new(RefCell::new(BTreeMap::new()));
    let (observer, seen) = (sink.clone(), targets.clone());
    let host = Host::new(settings.clone(), move |activity| {
        if let Activity::Target { role, name } = activity {
            seen.borrow_mut().insert((*role).to_owned(), (*name).to_owned());
        }
        observer(&Event::Activity(activity));
    });

    let mut blocked: Option<String> = None;
    let mut cases = Vec::with_capacity(selection.scripts.len());
    for script in &selection.scripts {
        sink(&Event::CaseStarted(script));
        let case_started = Instant::now();
        let obstacle =
            settings.interrupt.is_raised().then(|| "interrupted".to_owned()).or(blocked.clone());
        let was_blocked = obstacle.is_some();
        let outcome = obstacle
            .map_or_else(|| host.run(&script.path), |reason| Verdict::Skipped(reason).into());
        let case =
            CaseResult { was_blocked, ..CaseResult::new(script, outcome, case_started.elapsed()) };
        if script.is_critical && case.failure().is_some() {
            blocked = Some(format!("dependency_{}_failed", script.name));
        }
        sink(&Event::CaseFinished(&case));
        cases.push(case);
    }
    drop(host);
    SuiteRun {
        selection: selection.clone(),
        cases,
        targets: targets.take(),
        duration: started.elapsed(),
        round,
        attempts: 1,
        repeats: 1,
    }
}
