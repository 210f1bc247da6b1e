//! How far a script may go. docs/limits.md states these.

use std::time::Duration;

use crate::support::files::MIB;

pub(super) const MAX_CALL_DEPTH: usize = 128;
pub(super) const MAX_NESTING: usize = 256;
pub(super) const MAX_MEMORY_BYTES: usize = 256 * MIB;
/// These limit the result of one call. Rhai's own size limits are off, because it enforces them by
/// measuring the whole array at every `push`.
pub(super) const MAX_STRING_BYTES: usize = 32 * MIB;
pub(super) const MAX_ITEMS: usize = 1_000_000;
pub(super) const MAX_RECORDED_BYTES: usize = 16 * MIB;
/// What a thread needs to reach those depths, and to drop the longest chain of closures that fits
/// in a script's memory. It is address space, touched only as far as it is used.
pub(crate) const STACK_BYTES: usize = if cfg!(debug_assertions) { 1024 * MIB } else { 256 * MIB };

pub(super) const CASE_TIMEOUT: Duration = Duration::from_secs(120);
pub(super) const WAIT_TIMEOUT: Duration = Duration::from_secs(10);
pub(super) const DEFER_TIMEOUT: Duration = Duration::from_secs(5);
/// For all of a case's `defer` blocks together.
pub(super) const CLEAN_UP_TIMEOUT: Duration = Duration::from_secs(30);
