//! The [`Role`] in which a script runs. It decides which functions the script has, and what
//! `compare` does.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::declarations::Declarations;
use super::errors::thrown::Thrown;
use super::fault::Fault;
use super::library::Audience;
use super::walk::state::WalkState;
use crate::fidelity::{Comparison, MatrixJob};
use crate::nebula::Interceptor;

pub(super) enum Role {
    /// A case or a matrix; under `prove`, with a fault between it and the runtime.
    Case(Option<Rc<dyn Interceptor<Thrown>>>),
    /// The entries of the REPL.
    Console,
    /// A `suite.rhai`.
    Declarations(RefCell<Declarations>),
    Fault(Rc<RefCell<Fault>>),
    /// A script that runs only to say what it pins, or which matrices it would compare.
    Planning(RefCell<Vec<MatrixJob>>),
    /// A matrix under `merge`, where each `compare` is answered with the next of these.
    Replay(RefCell<VecDeque<Comparison>>),
    /// A model under `explore`, for one walk.
    Walk(Rc<WalkState>),
}

impl Role {
    pub(super) fn audience(&self) -> Audience {
        match self {
            Self::Declarations(_) => Audience::Declarations,
            Self::Fault(_) => Audience::Faults,
            Self::Walk(_) => Audience::Models,
            Self::Case(_) | Self::Console | Self::Planning(_) | Self::Replay(_) => Audience::All,
        }
    }

    /// Whether the script's verdict is a result of the run.
    pub(super) fn is_judged(&self) -> bool {
        matches!(self, Self::Case(_) | Self::Replay(_))
    }
}
