//! Which processes are younger than a [`Moment`], so that clean-up need not read all the others.
//!
//! Linux hands out ids in rising order and says which came last. Where it does not say, as on other
//! systems, or where the ids may have wrapped round, there is no answer.

use std::fs;
use std::ops::RangeInclusive;

/// Far too few to use up the ids, and about where reading every process is as quick.
const MAX_STARTED: u64 = 256;

#[derive(Clone, Copy)]
pub(super) struct Moment {
    last_id: u32,
    /// How many processes and threads the system has started since it booted.
    started: u64,
}

impl Moment {
    pub(super) fn now() -> Option<Self> {
        let last_id = fs::read_to_string("/proc/sys/kernel/ns_last_pid").ok()?;
        let counters = fs::read_to_string("/proc/stat").ok()?;
        let started = counters.lines().find_map(|line| line.strip_prefix("processes "))?;
        Some(Self { last_id: last_id.trim().parse().ok()?, started: started.parse().ok()? })
    }

    /// The ids of all that was started from this moment to `later`, which is at least one process.
    pub(super) fn ids_until(self, later: Self) -> Option<RangeInclusive<u32>> {
        let ids = later.last_id.checked_sub(self.last_id)?;
        let started = later.started.checked_sub(self.started)?;
        let is_few = |count| (1..=MAX_STARTED).contains(&count);
        (is_few(ids.into()) && is_few(started)).then_some(self.last_id + 1..=later.last_id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_no_answer_if_the_ids_may_have_wrapped_round_or_the_counters_stand_still() {
        let before = Moment { last_id: 500, started: 9000 };
        let ids = |last_id, started| before.ids_until(Moment { last_id, started });
        assert_eq!(ids(503, 9003), Some(501..=503));
        assert_eq!(ids(400, 9003), None);
        assert_eq!(ids(503, 9003 + 32_768), None);
        assert_eq!(ids(500, 9000), None);
    }
}
