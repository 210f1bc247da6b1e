//! The [`WalkState`]: what a model's native functions and the walker share.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Duration;

use rhai::{AST, Scope};
use serde_json::Value;

use super::draft::{CaseDraft, generated_name};
use super::route::{Picked, WalkStep};
use super::rules::ModelRules;
use crate::data::Failure;

#[derive(Default)]
pub(in crate::script) struct WalkState {
    /// How long one piece of the case may take.
    pub(super) time_limit: Duration,
    pub(in crate::script) rules: RefCell<ModelRules>,
    pub(in crate::script) current: RefCell<CurrentStep>,
    pub(super) draft: RefCell<CaseDraft>,
    /// The variables of the case that is being written, and the closures in them.
    pub(super) variables: RefCell<(Scope<'static>, AST)>,
}

#[derive(Default)]
pub(in crate::script) struct CurrentStep {
    pub(super) step: WalkStep,
    /// In a replay, what is still to be picked.
    pub(super) to_repeat: Option<VecDeque<Picked>>,
    pub(in crate::script) has_performed: bool,
    /// Why the model's code was halted.
    pub(in crate::script) halt: Option<StepHalt>,
}

pub(in crate::script) enum StepHalt {
    DoesNotApply,
    /// A piece of the case failed, or ran out of time.
    Failed {
        failure: Box<Failure>,
        is_hang: bool,
    },
}

impl CurrentStep {
    /// The index of the option to take. This is `random_index`, except in a replay.
    pub(in crate::script) fn pick(
        &mut self,
        mut options: Vec<Value>,
        random_index: usize,
    ) -> usize {
        let index = self.to_repeat.as_mut().map_or(random_index, |to_repeat| {
            let before = to_repeat.pop_front().map(|picked| picked.value);
            // If the step that created that option was removed, the newest option is used instead.
            let same = options.iter().position(|option| Some(option) == before.as_ref());
            same.unwrap_or(options.len() - 1)
        });
        let value = options.swap_remove(index);
        options.truncate(index);
        self.step.picks.push(Picked { value, earlier: options });
        index
    }

    /// False during `at_start` and `at_end`.
    pub(in crate::script) fn is_operation(&self) -> bool {
        self.step.serial > 0
    }

    pub(in crate::script) fn new_name(&mut self, stem: &str) -> String {
        let name = generated_name(stem, self.step.serial, self.step.names.len());
        self.step.names.push(name.clone());
        name
    }
}
