//! What a [`Call`] may start or change, and what must then end with the case.

use std::cell::RefMut;

use super::native::Call;
use crate::script::case_state::{Resources, Stop};
use crate::script::errors::thrown::Fallible;

impl Call<'_> {
    pub(in crate::script) fn resources(&self) -> RefMut<'_, Resources> {
        RefMut::map(self.case(), |case| &mut case.resources)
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
