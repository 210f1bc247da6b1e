//! Runs matrix scripts for other ends than a comparison: to read their matrices and pins, and to
//! put the joined results of shards through their gates.

use std::path::Path;

use super::api::Purpose;
use super::{Failure, Host, Outcome, Problem, Verdict};
use crate::fidelity::{Comparison, MatrixJob, PinnedInputs};

impl Host {
    /// Runs `script` as far as its first `compare`, if it has one.
    pub(crate) fn plan(&self, script: &Path) -> Result<Option<MatrixJob>, Box<Failure>> {
        self.session.purpose.replace(Purpose::Plan(None));
        let outcome = self.run(script);
        match (self.session.purpose.take(), outcome.verdict) {
            (_, Verdict::Failed(failure)) => Err(failure),
            (Purpose::Plan(job), _) => Ok(job.map(|job| *job)),
            _ => Ok(None),
        }
    }

    /// Runs `script` with each `compare` answered from `results`, in turn.
    pub(crate) fn replay(&self, script: &Path, results: Vec<Comparison>) -> Outcome {
        self.session.purpose.replace(Purpose::Replay(results.into()));
        let outcome = self.run(script);
        self.session.purpose.take();
        outcome
    }

    /// Runs a provenance script.
    pub(crate) fn pinned(&self, script: &Path) -> Result<PinnedInputs, Box<Failure>> {
        self.session.pinned.take();
        if let Verdict::Failed(failure) = self.run(script).verdict {
            return Err(failure);
        }
        let silent = Problem::new(format!("{} does not say what is pinned", script.display()))
            .help("call `pin(#{ … })` in it");
        self.session.pinned.take().ok_or_else(|| Failure::new(silent, None).into())
    }
}
