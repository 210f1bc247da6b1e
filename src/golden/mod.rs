//! Checks reports against invariants, baselines and each other, and values against snapshot files.

mod baseline;
mod check;
mod compare;
mod flat;
mod rules;
mod snapshot_file;
mod used_snapshot_files;

pub(crate) use baseline::{Baseline, BaselineName};
pub(crate) use check::Goldens;
pub(crate) use compare::{CaseChange, compare};
pub(crate) use rules::Rules;
pub(crate) use snapshot_file::{SNAPSHOT_FOLDER, SnapshotFile, SnapshotFileValue};
pub(crate) use used_snapshot_files::UsedSnapshotFiles;
