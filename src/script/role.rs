//! The [`Role`] in which a script runs. It is settled before the script starts, and chooses which
//! functions are registered, so that no function has to ask what kind of script is calling it.

use std::any::Any;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use super::declarations::Declarations;
use super::errors::thrown::Thrown;
use super::fault::Fault;
use super::library::Audience;
use super::walk::state::WalkState;
use crate::data::tokens::Comparison;
use crate::fidelity::MatrixJob;
use crate::nebula::Interceptor;

/// The matrices that a script has shown while planning.
pub(super) type PlannedJobs = RefCell<Vec<MatrixJob>>;
/// The shards' results that are still to be handed to `compare`.
pub(super) type ReplayedResults = RefCell<VecDeque<Comparison>>;

pub(super) struct Role {
    /// The groups of functions that it has besides the common ones.
    pub(super) audiences: &'static [Audience],
    /// What those functions work on.
    pub(super) state: Rc<dyn Any>,
    /// Whether the script's verdict is a result of the run.
    pub(super) is_judged: bool,
    /// Under `prove`, the fault between the script and the runtime.
    pub(super) interceptor: Option<Rc<dyn Interceptor<Thrown>>>,
    pub(super) longest_wait: Duration,
}

impl Role {
    /// A case or a matrix.
    pub(super) fn case(interceptor: Option<Rc<dyn Interceptor<Thrown>>>) -> Self {
        Self { is_judged: true, interceptor, ..Self::console() }
    }

    /// The entries of the REPL.
    pub(super) fn console() -> Self {
        Self::with(&[], Rc::new(()))
    }

    /// A `suite.rhai`.
    pub(super) fn declarations(declared: Rc<RefCell<Declarations>>) -> Self {
        Self::with(&[Audience::Declarations, Audience::NoVerdicts], declared)
    }

    /// A script in `faults/`.
    pub(super) fn fault(fault: Rc<RefCell<Fault>>) -> Self {
        Self::with(&[Audience::Faults, Audience::NoVerdicts], fault)
    }

    /// A script that runs only to show what it pins, or which matrices it would compare.
    pub(super) fn planning(jobs: Rc<PlannedJobs>) -> Self {
        Self::with(&[Audience::Planning, Audience::NoVerdicts], jobs)
    }

    /// A matrix under `merge`.
    pub(super) fn replay(results: ReplayedResults) -> Self {
        Self { is_judged: true, ..Self::with(&[Audience::Replay], Rc::new(results)) }
    }

    /// A model under `explore`, for one walk.
    pub(super) fn walk(
        walk: Rc<WalkState>,
        interceptor: Option<Rc<dyn Interceptor<Thrown>>>,
        longest_wait: Duration,
    ) -> Self {
        Self {
            interceptor,
            longest_wait,
            ..Self::with(&[Audience::Models, Audience::NoVerdicts], walk)
        }
    }

    fn with(audiences: &'static [Audience], state: Rc<dyn Any>) -> Self {
        Self { audiences, state, is_judged: false, interceptor: None, longest_wait: Duration::MAX }
    }
}
