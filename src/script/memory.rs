//! The [`MemoryWatch`] of a case. It counts what the case's own thread has allocated, so that cases
//! which run side by side do not count against each other.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::limits::MAX_MEMORY_BYTES;
use crate::support::allocator::allocated;

const LIMIT: isize = MAX_MEMORY_BYTES.cast_signed();

pub(super) struct MemoryWatch {
    /// The allocation count at which the process's real memory use is checked.
    threshold: isize,
    was_exceeded: bool,
}

impl MemoryWatch {
    pub(super) fn start() -> Self {
        Self { threshold: allocated() + LIMIT, was_exceeded: false }
    }

    pub(super) fn is_exceeded(&mut self) -> bool {
        if allocated() > self.threshold && !self.was_exceeded {
            // The count includes memory that another thread has since freed, such as a program's
            // input.
            self.was_exceeded =
                resident_bytes().is_none_or(|bytes| bytes > MAX_MEMORY_BYTES as u64);
            self.threshold = allocated() + LIMIT / 16;
        }
        self.was_exceeded
    }

    /// Leaves out what has been allocated since the count was `before`.
    pub(super) fn exclude_since(&mut self, before: isize) {
        self.threshold += allocated() - before;
    }
}

fn resident_bytes() -> Option<u64> {
    let (mut system, engine) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[engine]), false, memory);
    Some(system.process(engine)?.memory())
}
