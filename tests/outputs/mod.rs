//! What a run prints and writes.

mod artifacts;
mod files;
mod reporters;
mod snapshots;
