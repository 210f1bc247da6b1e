//! The [`Watchdog`] that Rhai consults between operations, on time and on memory.

use std::time::{Duration, Instant};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Deadline;
use crate::support::files::MIB;

/// Rhai limits single values, but not how many a script keeps, nor what closures hold.
pub(super) const MAX_GROWTH_BYTES: u64 = 256 * MIB as u64;
/// Reading the clock costs more than most operations do.
const OPERATIONS_PER_CHECK: u32 = 16;
const MEMORY_CHECK_PERIOD: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Watchdog {
    operations: u32,
    last_memory_check: Option<Instant>,
    /// The resident size at the first look, since an earlier script may have left it high.
    baseline: Option<u64>,
    pub(super) is_out_of_memory: bool,
}

impl Watchdog {
    pub(super) fn must_stop(&mut self, deadline: &Deadline) -> bool {
        self.operations = self.operations.wrapping_add(1);
        if !self.operations.is_multiple_of(OPERATIONS_PER_CHECK) {
            return self.is_out_of_memory;
        }
        if self.last_memory_check.get_or_insert_with(Instant::now).elapsed() > MEMORY_CHECK_PERIOD {
            self.last_memory_check = Some(Instant::now());
            let now = resident_bytes().unwrap_or(0);
            self.is_out_of_memory = now > *self.baseline.get_or_insert(now) + MAX_GROWTH_BYTES;
        }
        self.is_out_of_memory || deadline.check().is_err()
    }
}

fn resident_bytes() -> Option<u64> {
    let (mut system, engine) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[engine]), false, memory);
    Some(system.process(engine)?.memory())
}
