//! The [`Route`] that a walk is to take, and the resulting [`Walk`].

use serde_json::Value;

use super::draft::CaseDraft;
use crate::data::{ErrorCode, Failure};

pub(crate) enum Route {
    /// Chosen as it goes. The seed and `number` decide every choice.
    Random { number: usize, length: usize },
    /// Replays these steps, skipping any that no longer apply. `is_hurried` shortens the waits.
    Given { steps: Vec<WalkStep>, is_hurried: bool },
}

/// One operation, with the random choices that it made.
#[derive(Clone, Default)]
pub(crate) struct WalkStep {
    /// Its position in the original random walk, from 1. This does not change during shrinking.
    pub(crate) serial: usize,
    pub(crate) operation: String,
    pub(crate) picks: Vec<Picked>,
    /// What it was given by `new_name`.
    pub(crate) names: Vec<String>,
}

/// The result of one `pick`.
#[derive(Clone)]
pub(crate) struct Picked {
    pub(crate) value: Value,
    /// The options before it, which count as simpler.
    pub(crate) earlier: Vec<Value>,
}

impl WalkStep {
    /// Whether it picked something that `other` made.
    pub(crate) fn depends_on(&self, other: &Self) -> bool {
        self.picks.iter().any(|pick| other.names.iter().any(|name| pick.value == **name))
    }
}

#[derive(Default)]
pub(crate) struct Walk {
    /// The steps that were started.
    pub(crate) steps: Vec<WalkStep>,
    pub(crate) draft: CaseDraft,
    /// Whether its steps ran any code against the app.
    pub(crate) has_acted: bool,
    /// Every operation of the model, with the methods that it needs and the app does not advertise.
    pub(crate) operations: Vec<(String, Vec<String>)>,
    pub(crate) end: WalkEnd,
}

#[derive(Default)]
pub(crate) enum WalkEnd {
    /// Nothing failed, although the walk may have been stopped early.
    #[default]
    Clean,
    Violation(Violation),
    /// The model or the set-up is to blame.
    Mistake(Box<Failure>),
}

/// The app broke a rule.
#[derive(Clone)]
pub(crate) struct Violation {
    /// In the model's words.
    pub(crate) rule: String,
    /// Its trail is in the model.
    pub(crate) failure: Box<Failure>,
    /// A line ran out of time.
    pub(crate) is_hang: bool,
}

impl Walk {
    /// Whether the app failed before it answered `runtime.describe`.
    pub(crate) fn never_started(&self) -> bool {
        let did_not_start =
            |it: &Violation| it.is_hang || it.failure.problem.code == Some(ErrorCode::LaunchFailed);
        self.operations.is_empty() && self.violation().is_some_and(did_not_start)
    }

    pub(crate) fn violation(&self) -> Option<&Violation> {
        if let WalkEnd::Violation(violation) = &self.end { Some(violation) } else { None }
    }
}
