//! The [`Declarations`] that a `suite.rhai` makes.

use std::path::PathBuf;

use crate::data::{Failure, Location};

/// A script's name, or a glob of names, and where it was written.
#[derive(Debug, Clone)]
pub(crate) struct Named {
    pub(crate) name: String,
    pub(crate) location: Option<Location>,
}

#[derive(Debug, Default)]
pub(crate) struct Declarations {
    pub(crate) order: Option<Vec<Named>>,
    pub(crate) critical: Vec<Named>,
    /// Each script with the tier that it is in.
    pub(crate) tiers: Vec<(Named, String)>,
    pub(crate) goldens: Option<PathBuf>,
    pub(crate) is_strict: bool,
    pub(crate) is_isolated: bool,
    pub(crate) warnings: Vec<Failure>,
}
