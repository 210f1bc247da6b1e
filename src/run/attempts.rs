//! How many times a suite runs: its [`Attempts`]. Cases may share an instance, so each attempt runs
//! the whole suite on a fresh one.

use std::collections::BTreeMap;
use std::time::Instant;

use crate::data::{SuiteRun, Verdict};
use crate::support::interrupt::Interrupt;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Attempts {
    /// Until it is clean, at most this many more times.
    Retry(usize),
    /// This many times, whatever happens.
    Repeat(usize),
}

impl Attempts {
    /// Runs the rounds and combines their results. With `Repeat`, the result is the first round
    /// that `conforms` rejects, if there is one.
    pub(super) fn make(
        self,
        interrupt: &Interrupt,
        run_round: impl Fn(usize) -> SuiteRun,
        conforms: impl Fn(&SuiteRun) -> bool,
    ) -> SuiteRun {
        let started = Instant::now();
        let mut kept = run_round(1);
        let (Self::Retry(more) | Self::Repeat(more)) = self;
        let rounds = if matches!(self, Self::Retry(_)) { more.saturating_add(1) } else { more };
        for round in (2..=rounds).take_while(|_| !interrupt.is_raised()) {
            kept = match self {
                Self::Retry(_) if kept.is_clean() => break,
                Self::Retry(_) => retried(&kept, run_round(round)),
                Self::Repeat(_) if conforms(&kept) => repeated(run_round(round), &kept, round),
                Self::Repeat(_) => repeated(kept, &run_round(round), round),
            };
        }
        for case in kept.cases.iter_mut().filter(|case| !matches!(case.verdict, Verdict::Passed)) {
            case.flaky = None;
        }
        SuiteRun { duration: started.elapsed(), ..kept }
    }
}

/// Returns `later`, with each case's earlier failure recorded. Only a pass cancels a failure, so a
/// case that was skipped or did not run again keeps its earlier result.
fn retried(earlier: &SuiteRun, mut later: SuiteRun) -> SuiteRun {
    let places =
        BTreeMap::from_iter(later.cases.iter().map(|case| case.name.clone()).zip(0_usize..));
    for before in &earlier.cases {
        let Some(failure) = before.failure().or(before.flaky.as_deref()) else { continue };
        // A script that failed before its `each` had no variants then.
        let variants = format!("{}[", before.name);
        let variants =
            places.range(variants.clone()..).take_while(|(name, _)| name.starts_with(&variants));
        let same = places.get(&before.name).copied();
        let mut has_run_again = false;
        for place in
            same.map_or_else(|| variants.map(|(_, place)| *place).collect(), |same| vec![same])
        {
            let case = &mut later.cases[place];
            if matches!(case.verdict, Verdict::Passed | Verdict::Failed(_)) {
                (case.flaky, has_run_again) = (Some(failure.clone().into()), true);
            }
        }
        match same {
            _ if has_run_again => {}
            Some(place) => later.cases[place] = before.clone(),
            None => later.cases.push(before.clone()),
        }
    }
    SuiteRun { attempts: later.round, ..later }
}

/// `kept`, with the failures of `other` counted in.
fn repeated(mut kept: SuiteRun, other: &SuiteRun, repeats: usize) -> SuiteRun {
    let failures =
        BTreeMap::from_iter(other.cases.iter().map(|case| (&case.name, case.times_failed)));
    for case in &mut kept.cases {
        case.times_failed += failures.get(&case.name).unwrap_or(&0);
    }
    SuiteRun { repeats, ..kept }
}
