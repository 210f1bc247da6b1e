//! Finds the processes started since a [`PidCheckpoint`], so that clean-up need not read all the
//! others.
//!
//! Linux assigns process ids in rising order, and reports the last one. On other systems, or if the
//! ids may have wrapped around, the caller has to read every process.

use std::fs;
use std::ops::RangeInclusive;

/// This is far too few for the ids to wrap around. Beyond it, reading every process is as fast.
const MAX_STARTED: u64 = 256;

#[derive(Clone, Copy)]
pub(super) struct PidCheckpoint {
    last_id: u32,
    /// How many processes and threads the system has started since it booted.
    started: u64,
}

impl PidCheckpoint {
    pub(super) fn now() -> Option<Self> {
        let last_id = fs::read_to_string("/proc/sys/kernel/ns_last_pid").ok()?;
        let counters = fs::read_to_string("/proc/stat").ok()?;
        let started = counters.lines().find_map(|line| line.strip_prefix("processes "))?;
        Some(Self { last_id: last_id.trim().parse().ok()?, started: started.parse().ok()? })
    }

    /// Returns the ids assigned between this checkpoint and `later`, or `None` if they are
    /// uncertain. The caller has started a process in between, so unchanged counters cannot be
    /// trusted.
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
    fn the_range_is_unknown_if_the_ids_may_have_wrapped_or_the_counters_have_not_changed() {
        let before = PidCheckpoint { last_id: 500, started: 9000 };
        let ids = |last_id, started| before.ids_until(PidCheckpoint { last_id, started });
        assert_eq!(ids(503, 9003), Some(501..=503));
        assert_eq!(ids(400, 9003), None);
        assert_eq!(ids(503, 9003 + 32_768), None);
        assert_eq!(ids(500, 9000), None);
    }
}
