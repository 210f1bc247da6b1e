//! Mutation testing: plants each of a suite's faults, and gives a [`Finding`] for it.

use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, mpsc};
use std::time::Duration;
use std::{io, thread};

use super::{Script, Suite, SuiteRun};
use crate::FileError;
use crate::script::{Failure, Host, Problem, STACK_BYTES, Settings, Trial, Verdict};
use crate::support::files;

/// A fault dooms some wait, so waits are cut to this plus a multiple of what they took when sound.
const BASE_PATIENCE: Duration = Duration::from_millis(500);
const PATIENCE_FACTOR: u32 = 2;

pub(crate) enum Finding {
    Caught {
        case: String,
        failure: Box<Failure>,
    },
    /// The case failed, but without the words that the fault expects.
    Missed {
        case: String,
        symptom: String,
        failure: Box<Failure>,
    },
    /// The case did not fail.
    Survived {
        case: String,
    },
    /// The case made no request that the fault changed.
    NeverFired {
        case: String,
    },
    /// The case skips on this target, so there is nothing to prove.
    Moot {
        case: String,
    },
    /// The fault, or what the case depends on, failed for a reason of its own.
    Broken(Box<Failure>),
}

impl Finding {
    pub(crate) fn case(&self) -> Option<&str> {
        match self {
            Self::Caught { case, .. }
            | Self::Missed { case, .. }
            | Self::Survived { case }
            | Self::NeverFired { case }
            | Self::Moot { case } => Some(case),
            Self::Broken(_) => None,
        }
    }
}

pub(crate) fn faults_of(suite: &Suite) -> Result<Vec<PathBuf>, FileError> {
    let folder = suite.folder.join("faults");
    if folder.is_dir() { files::list(&folder, "rhai") } else { Ok(Vec::new()) }
}

/// Tries each fault on a fresh instance, `jobs` at a time, and reports them in their order until an
/// interrupt. `clean` must have passed.
pub(crate) fn prove(
    clean: &SuiteRun,
    faults: &[PathBuf],
    settings: &Settings,
    jobs: usize,
    mut report: impl FnMut(&Path, Finding),
) -> io::Result<()> {
    let prover =
        Prover { clean, settings, plans: clean.cases.iter().map(|_| OnceLock::new()).collect() };
    let (senders, findings): (Vec<_>, Vec<_>) = faults.iter().map(|_| mpsc::channel()).unzip();
    let queue = Mutex::new(faults.iter().zip(senders));
    let work = || {
        while let Some((fault, sender)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            if !settings.interrupt.is_raised() {
                let _ = sender.send(prover.examine(fault).unwrap_or_else(Finding::Broken));
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..jobs.min(faults.len()) {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        }
        let findings = findings
            .iter()
            .map_while(|finding| finding.recv().ok().filter(|_| !settings.interrupt.is_raised()));
        faults.iter().zip(findings).for_each(|(fault, finding)| report(fault, finding));
        Ok(())
    })
}

struct Prover<'a> {
    clean: &'a SuiteRun,
    settings: &'a Settings,
    /// One for each case, made when a fault first names it.
    plans: Vec<OnceLock<Plan<'a>>>,
}

/// How to reach a case so that, without a fault, it passes.
#[derive(Clone)]
struct Plan<'a> {
    before: Vec<&'a Script>,
    patience: Duration,
}

impl<'a> Prover<'a> {
    fn examine(&self, fault: &Path) -> Result<Finding, Box<Failure>> {
        let case = self.host().fault_target(fault)?;
        let Some(index) = self.clean.cases.iter().position(|result| result.script.name == case)
        else {
            return match self.clean.selection.suite.script(&case) {
                Ok(_) => Ok(Finding::Moot { case }),
                Err(unknown) => Err(Failure::new(
                    Problem::new(unknown).help("correct the name in `caught_by`"),
                    None,
                )
                .into()),
            };
        };
        let plan = self.plans[index].get_or_init(|| self.plan(index));
        match self.judge(index, plan, fault) {
            settled @ Ok(Finding::Caught { .. } | Finding::Moot { .. }) => settled,
            // The short waits may be to blame, on a busy machine, so only full ones can convict.
            _ => self.judge(index, &Plan { patience: Duration::MAX, ..plan.clone() }, fault),
        }
    }

    fn judge(&self, index: usize, plan: &Plan, fault: &Path) -> Result<Finding, Box<Failure>> {
        let Trial { outcome, fired, symptom } = self.trial(index, plan, Some(fault))?;
        let sound = &self.clean.cases[index];
        let (case, skips) =
            (sound.script.name.clone(), matches!(sound.outcome.verdict, Verdict::Skipped(_)));
        Ok(match outcome.verdict {
            Verdict::Failed(failure) if fired => match symptom {
                Some(symptom) if !failure.problem.message.contains(&symptom) => {
                    Finding::Missed { case, symptom, failure }
                }
                _ => Finding::Caught { case, failure },
            },
            Verdict::Skipped(_) if skips => Finding::Moot { case },
            _ if fired => Finding::Survived { case },
            _ => Finding::NeverFired { case },
        })
    }

    /// The case runs alone, unless it turns out to need those that precede it.
    fn plan(&self, index: usize) -> Plan<'a> {
        let in_suite = &self.clean.cases[index].outcome;
        let alone = self.trial(index, &Plan { before: Vec::new(), patience: Duration::MAX }, None);
        let (before, longest_wait) = match alone {
            Ok(Trial { outcome, .. })
                if discriminant(&outcome.verdict) == discriminant(&in_suite.verdict) =>
            {
                (Vec::new(), outcome.longest_wait.max(in_suite.longest_wait))
            }
            _ => {
                let earlier = self.clean.cases[..index].iter().map(|result| &result.script);
                (earlier.collect(), in_suite.longest_wait)
            }
        };
        Plan { before, patience: BASE_PATIENCE + longest_wait * PATIENCE_FACTOR }
    }

    fn trial(
        &self,
        index: usize,
        plan: &Plan,
        fault: Option<&Path>,
    ) -> Result<Trial, Box<Failure>> {
        let host = self.host();
        for script in &plan.before {
            if let Verdict::Failed(failure) = host.run(&script.path).verdict {
                return Err(failure);
            }
        }
        host.try_case(&self.clean.cases[index].script.path, fault, plan.patience)
    }

    fn host(&self) -> Host {
        Host::new(self.settings.clone(), |_| {})
    }
}
