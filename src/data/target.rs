//! The [`TargetKind`]s by which every output says what ran.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TargetKind {
    Runtime,
    /// The runtime's `app_version`.
    Version,
    /// The shell in the runtime's panes.
    Shell,
    Subject,
    Oracle,
    /// The run's seed. It is recorded once a script has used randomness.
    Seed,
}

impl fmt::Display for TargetKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
