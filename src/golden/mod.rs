//! What a report is held to: invariants, the whitelist and baselines; and reports side by side.

mod baseline;
mod check;
mod compare;
mod flat;
mod rules;
mod snapshot;
mod used_snapshots;

pub(crate) use baseline::{Baseline, BaselineName};
pub(crate) use check::Goldens;
pub(crate) use compare::{CaseChange, compare};
pub(crate) use rules::Rules;
pub(crate) use snapshot::{SNAPSHOT_FOLDER, SnapshotFile, SnapshotValue};
pub(crate) use used_snapshots::UsedSnapshots;
