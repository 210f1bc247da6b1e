//! Runs the scripts of a pass once, in order. It skips the rest after Ctrl-C, a critical failure or
//! `--fail-fast`.

use std::sync::OnceLock;

use rayon::ThreadPool;

use super::pass::{Pass, Sink};
use super::side_by_side;
use crate::data::{CaseResult, Script, SkipReason, Verdict};
use crate::script::Host;

pub(super) struct Runner<'a> {
    pub(super) pass: &'a Pass,
    /// For an isolated suite.
    pub(super) pool: Option<&'a ThreadPool>,
    pub(super) fails_fast: bool,
    /// Once this is set, the remaining scripts are skipped for this reason.
    pub(super) skip_reason: OnceLock<SkipReason>,
}

impl Runner<'_> {
    pub(super) fn run(&self, sink: &Sink) -> Vec<CaseResult> {
        let Pass { selection, settings, .. } = self.pass;
        let Some(pool) = self.pool else {
            let host = Host::new(settings.clone(), sink.observer());
            return selection
                .scripts
                .iter()
                .flat_map(|script| self.run_script(&host, script))
                .collect();
        };
        // What follows a critical script waits for its verdict.
        let batches = selection.scripts.split_inclusive(|script| script.is_critical);
        let run_alone = |script: &Script, observer| {
            self.run_script(&Host::new(settings.clone(), observer), script)
        };
        batches.flat_map(|batch| side_by_side::run(pool, batch, sink, run_alone)).collect()
    }

    fn run_script(&self, host: &Host, script: &Script) -> Vec<CaseResult> {
        let interrupt = self.pass.settings.interrupt.is_raised().then_some(SkipReason::Interrupted);
        if let Some(reason) = interrupt.or_else(|| self.skip_reason.get().cloned()) {
            return vec![
                host.report_without_running(CaseResult::new(script, Verdict::Skipped(reason))),
            ];
        }
        let results = host.run(script);
        if results.iter().any(|result| result.failure().is_some()) {
            let critical =
                script.is_critical.then(|| SkipReason::CriticalFailed(script.name.clone()));
            if let Some(reason) = critical.or(self.fails_fast.then_some(SkipReason::FailFast)) {
                let _ = self.skip_reason.set(reason);
            }
        }
        results
    }
}
