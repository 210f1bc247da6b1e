//! `prune`: removes the cache entries that have not been used recently.

use std::time::Duration;

use super::exit::Result;
use crate::data::Outcome;
use crate::search::{Cache, Pruned};
use crate::support::files;
use crate::support::files::MIB;
use crate::support::output::say;

#[derive(clap::Args)]
pub(super) struct PruneArgs {
    /// Keep what a run has used within this many days; 0 empties the cache
    #[arg(long, value_name = "N", default_value_t = 30)]
    days: u32,
}

pub(super) fn execute(args: &PruneArgs) -> Result {
    let folder = files::cache_dir();
    let age = Duration::from_secs(24 * 60 * 60) * args.days;
    let Pruned { removed, bytes, kept } = Cache::at(folder.clone()).prune(age)?;
    say(format!(
        "{}: {removed} removed ({:.1} MiB), {kept} kept",
        folder.display(),
        bytes as f64 / MIB as f64
    ));
    Ok(Outcome::Conforms)
}
