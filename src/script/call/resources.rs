//! What a [`Call`] may start or change, and what must then end with the case.

use std::cell::RefMut;

use super::native::Call;
use crate::nebula::PanePuppet;
use crate::script::case_state::{CasePuppet, Resources, Stop};
use crate::script::errors::thrown::Fallible;

impl Call<'_> {
    pub(in crate::script) fn resources(&self) -> RefMut<'_, Resources> {
        RefMut::map(self.case(), |case| &mut case.resources)
    }

    /// Has the puppet end with the case.
    pub(in crate::script) fn keep_puppet(&self, puppet: PanePuppet) {
        let (started_at, mut resources) = (self.location(), self.resources());
        let blocks_before = resources.deferred.len();
        // One that has quit needs no clean-up, and would only keep its files and its input.
        resources.puppets.retain(|kept| !kept.puppet.has_quit());
        resources.puppets.push(CasePuppet { puppet, started_at, blocks_before });
    }

    /// The puppets that the case and its open variants are using.
    pub(in crate::script) fn puppets_in_use(&self) -> Vec<PanePuppet> {
        let cases = self.script.cases.borrow();
        let puppets = cases.iter().flat_map(|case| &case.resources.puppets);
        puppets.map(|kept| kept.puppet.clone()).filter(PanePuppet::is_in_use).collect()
    }

    pub(in crate::script) fn is_out_of_memory(&self) -> bool {
        self.case().memory.is_exceeded()
    }

    /// From here on the script gets placeholder results, so it must have no side effects.
    pub(in crate::script) fn start_dry_run(&self) {
        self.script.is_dry_run.set(true);
    }

    /// Comes before writing a file or starting a program. In a dry run, it ends the script instead.
    pub(in crate::script) fn before_side_effect(&self) -> Fallible {
        if self.script.is_dry_run.get() { Err(self.stop(Stop::Finish)) } else { Ok(()) }
    }
}
