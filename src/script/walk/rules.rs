//! The [`ModelRules`]: what a model has declared.

use std::collections::HashMap;

use crate::data::Location;
use crate::script::callback::Callback;

#[derive(Default)]
pub(in crate::script) struct ModelRules {
    pub(in crate::script) at_start: Option<Callback>,
    pub(in crate::script) at_end: Option<Callback>,
    pub(in crate::script) operations: Vec<ModelOperation>,
    /// In the order in which they were declared.
    pub(in crate::script) after_each: Vec<Sequel>,
    pub(in crate::script) themes: Vec<WalkTheme>,
}

pub(in crate::script) struct ModelOperation {
    pub(in crate::script) name: String,
    pub(in crate::script) rule: String,
    pub(in crate::script) needs: Vec<String>,
    pub(in crate::script) weight: Weight,
    pub(in crate::script) body: Callback,
}

pub(in crate::script) enum Weight {
    Fixed(f64),
    /// A closure that takes the world.
    Varying(Box<Callback>),
}

/// What follows every operation.
pub(in crate::script) enum Sequel {
    /// Gives the next world.
    Update(Callback),
    Invariant {
        rule: String,
        check: Callback,
    },
}

/// Tilts one walk towards some operations.
pub(in crate::script) struct WalkTheme {
    /// What each named operation's weight is multiplied by.
    pub(in crate::script) factors: HashMap<String, f64>,
    pub(in crate::script) declared_at: Option<Location>,
}
