//! The loop of `prove`, for a suite and for a model alike: try each fault, show its line, and count.

use std::collections::HashSet;

use super::faults::FaultScript;
use super::proof::Proof;
use crate::data::{CommandError, Failure, Outcome, script_of};
use crate::run::side_by_side;
use crate::support::blame::Blame;
use crate::support::interrupt::Interrupt;
use crate::support::output::{BAD, FAINT, GOOD, STRONG, say};
use crate::support::text;

#[derive(Default)]
struct ProofCount {
    /// The scripts that a fault has been tried on.
    tested: HashSet<String>,
    caught: usize,
    problems: usize,
    /// The errors of the faults that could not be tried.
    broken: Vec<Failure>,
}

pub(in crate::run) struct Trials<'a> {
    /// How the run without any fault ended.
    pub(in crate::run) clean: Outcome,
    pub(in crate::run) faults: &'a [FaultScript],
    /// The scripts that must each catch a fault.
    pub(in crate::run) must_be_tested: &'a [String],
    pub(in crate::run) jobs: usize,
    pub(in crate::run) interrupt: &'a Interrupt,
}

impl Trials<'_> {
    /// `examine` tries one fault. It may add a remark, which is shown under the fault's line.
    pub(in crate::run) fn run(
        &self,
        examine: impl Fn(&FaultScript) -> (Proof, Option<String>) + Sync,
    ) -> Result<Outcome, CommandError> {
        if self.clean != Outcome::Conforms {
            say(format!("{BAD}nothing was proved{BAD:#}: a clean run must come first"));
            return Ok(self.clean);
        }
        let ProofCount { tested, caught, mut problems, broken } = self.try_all(examine)?;
        if self.interrupt.is_raised() {
            return Ok(Outcome::Failed(Blame::Setup));
        }
        for name in self.must_be_tested.iter().filter(|name| !tested.contains(*name)) {
            let name = text::visible(name);
            let next_step = format!("add one to faults/ with `caught_by(\"{name}\");`");
            say(format!("  {BAD}UNTESTED{BAD:#}    no fault tests the case {name}; {next_step}"));
            problems += 1;
        }
        let tally = format!("{caught} of {} caught", text::count(self.faults.len(), "fault"));
        say(match (problems, caught) {
            (0, 0) => format!("\n{BAD}nothing was proved{BAD:#}: every case skips on this target"),
            (0, _) => format!("\n{GOOD}{tally}{GOOD:#}"),
            _ => format!("\n{BAD}{tally}, {}{BAD:#}", text::count(problems, "problem")),
        });
        Ok(Outcome::of_check(problems == 0 && caught > 0, Blame::Script)
            .max(Outcome::of_failures(&broken)))
    }

    /// Tries the faults side by side, and shows them in their order, until an interrupt.
    fn try_all(
        &self,
        examine: impl Fn(&FaultScript) -> (Proof, Option<String>) + Sync,
    ) -> Result<ProofCount, CommandError> {
        let Self { faults, interrupt, .. } = *self;
        say(format!("\n{STRONG}{}{STRONG:#}", text::count(faults.len(), "fault")));
        let width = faults.iter().map(|fault| fault.name().chars().count()).max().unwrap_or(0);
        let mut count = ProofCount::default();
        let show_and_count = |fault: &FaultScript, outcome: Option<(Proof, Option<String>)>| {
            let Some((proof, remark)) = outcome.filter(|_| !interrupt.is_raised()) else { return };
            let case = fault.case.as_deref().unwrap_or_default();
            say(proof.line(&fault.name(), width, case));
            remark.inspect(|remark| say(format!("{:width$}{:16}{FAINT}{remark}{FAINT:#}", "", "")));
            if !matches!(proof, Proof::Broken(_) | Proof::NotApplicable) {
                count.tested.insert(script_of(case).to_owned());
            }
            count.caught += usize::from(matches!(proof, Proof::Caught(_)));
            count.problems += usize::from(proof.is_problem());
            if let Proof::Broken(failure) = proof {
                count.broken.push(*failure);
            }
        };
        let pool = side_by_side::pool(self.jobs.min(faults.len()).max(1))?;
        let try_one = |fault: &FaultScript, _| (!interrupt.is_raised()).then(|| examine(fault));
        side_by_side::in_order(&pool, faults, try_one, |()| {}, show_and_count);
        Ok(count)
    }
}
