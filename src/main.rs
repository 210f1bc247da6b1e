//! The `rhaiform` command.

use std::alloc::System;

use alloc_metrics::MetricAlloc;

/// Counts each thread's bytes, which is how a script is held to its limit on memory.
#[global_allocator]
static ALLOCATOR: MetricAlloc<System> = MetricAlloc::new(System);

fn main() -> std::process::ExitCode {
    rhaiform::main()
}
