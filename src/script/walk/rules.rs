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
    pub(in crate::script) after_each: Vec<AfterEach>,
    pub(in crate::script) mixes: Vec<OperationMix>,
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

/// A closure that runs after every operation.
pub(in crate::script) enum AfterEach {
    /// Gives the next world.
    Update(Callback),
    Invariant {
        rule: String,
        check: Callback,
    },
}

/// Makes some operations more likely for one walk.
pub(in crate::script) struct OperationMix {
    /// What each named operation's weight is multiplied by.
    pub(in crate::script) factors: HashMap<String, f64>,
    pub(in crate::script) declared_at: Option<Location>,
}
