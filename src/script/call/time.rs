//! The time limits that a [`Call`] can change.

use std::time::Duration;

use super::native::Call;

impl Call<'_> {
    /// Sets the case's time limit, which counts from its start.
    pub(in crate::script) fn choose_time_limit(&self, limit: Duration) {
        let mut case = self.case();
        case.clock.set_limit(limit);
        case.has_chosen_limit = true;
    }

    /// Sets the case's time limit, unless one has been chosen or the case is cleaning up.
    pub(in crate::script) fn set_default_time_limit(&self, limit: Duration) {
        let mut case = self.case();
        if !case.has_chosen_limit && case.resources.clean_up_clock.is_none() {
            case.clock.set_limit(limit);
        }
    }

    /// Gives the code that follows its own time and memory.
    pub(in crate::script) fn restart_limits(&self, limit: Duration) {
        self.case().start_block(self.settings().interrupt.deadline(limit));
    }

    /// The time that a wait gets if it asks for `timeout`.
    pub(in crate::script) fn wait_limit(&self, timeout: Duration) -> Duration {
        timeout.min(self.script.role.longest_wait)
    }
}
