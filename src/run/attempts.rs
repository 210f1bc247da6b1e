//! How often a suite runs: its [`Attempts`]. Its cases may share an instance, so it runs whole and afresh.

use std::time::Instant;

use crate::model::{SuiteRun, Verdict};
use crate::support::interrupt::Interrupt;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Attempts {
    /// Until it is clean, at most this many more times.
    Retry(usize),
    /// This many times, whatever happens.
    Repeat(usize),
}

impl Attempts {
    /// `conforms` judges one round; of repeated ones, the first that does not is the one returned.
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

/// `later`, with each case's earlier failure.
fn retried(earlier: &SuiteRun, mut later: SuiteRun) -> SuiteRun {
    for case in &mut later.cases {
        // A script that failed before its `each` had no variants then.
        let before = earlier
            .cases
            .iter()
            .filter(|before| [&case.name, &case.script.name].contains(&&before.name));
        case.flaky = before
            .filter_map(|before| before.failure().or(before.flaky.as_deref()))
            .next()
            .cloned()
            .map(Box::new);
    }
    SuiteRun { attempts: later.round, ..later }
}

/// `kept`, with the failures of `other` counted in.
fn repeated(mut kept: SuiteRun, other: &SuiteRun, repeats: usize) -> SuiteRun {
    for case in &mut kept.cases {
        let same = other.cases.iter().find(|other| other.name == case.name);
        case.times_failed += same.map_or(0, |other| other.times_failed);
    }
    SuiteRun { repeats, ..kept }
}
