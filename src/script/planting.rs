//! Runs a case with a fault planted: a [`Trial`].

use std::path::Path;
use std::time::Duration;

use rhai::Scope;

use super::api::Fault;
use super::{Failure, Host, Location, Outcome, Problem, Source, Verdict};

pub(crate) struct Trial {
    pub(crate) outcome: Outcome,
    /// Whether the fault made any difference to what the case saw.
    pub(crate) fired: bool,
    /// Words that the fault expects in the failure.
    pub(crate) symptom: Option<String>,
}

impl Host {
    /// The name of the case that `fault` says must notice it.
    pub(crate) fn fault_target(&self, fault: &Path) -> Result<String, Box<Failure>> {
        self.begin();
        let planted = self.plant(fault);
        let case = self.session.fault.take().and_then(|fault| fault.case);
        planted?;
        case.ok_or_else(|| {
            let problem =
                Problem::new("the fault names no case").help("add `caught_by(\"name\");`");
            let start = Source::read(fault).ok().map(Location::start_of);
            Failure::new(problem, start).into()
        })
    }

    /// Runs `case` with every wait cut to `patience`. An error is a mistake in the fault.
    pub(crate) fn try_case(
        &self,
        case: &Path,
        fault: Option<&Path>,
        patience: Duration,
    ) -> Result<Trial, Box<Failure>> {
        self.begin();
        if let Some(fault) = fault {
            self.plant(fault)?;
        }
        self.session.script.borrow_mut().patience_cap = Some(patience);
        let outcome = self.run_begun(case);
        let Fault { fired, symptom, broken, .. } = self.session.fault.take().unwrap_or_default();
        match broken {
            Some(mistake) => Err(self.explain(&mistake, &Scope::new()).into()),
            None => Ok(Trial { outcome, fired, symptom }),
        }
    }

    fn plant(&self, fault: &Path) -> Result<(), Box<Failure>> {
        self.session.fault.replace(Some(Fault::default()));
        let mut scope = Scope::new();
        let result = self.evaluate(fault, &mut scope);
        match self.judge(result, &scope) {
            Verdict::Failed(failure) => Err(failure),
            Verdict::Passed | Verdict::Skipped(_) => Ok(()),
        }
    }
}
