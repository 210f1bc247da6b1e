//! A [`CommandError`] ends a command before it has a verdict.

use super::failure::Failure;
use super::problem::Problem;
use crate::support::blame::Blamed;

/// One failure or several, such as all the mistakes in a `suite.rhai`.
#[derive(Debug)]
pub(crate) struct CommandError(pub(crate) Vec<Failure>);

impl From<Vec<Failure>> for CommandError {
    fn from(failures: Vec<Failure>) -> Self {
        Self(failures.into_iter().map(Failure::outside_a_case).collect())
    }
}

impl From<Box<Failure>> for CommandError {
    fn from(failure: Box<Failure>) -> Self {
        vec![*failure].into()
    }
}

impl From<Problem> for CommandError {
    fn from(problem: Problem) -> Self {
        vec![Failure::new(problem, None)].into()
    }
}

impl<E: Blamed> From<E> for CommandError {
    fn from(error: E) -> Self {
        Problem::from(error).into()
    }
}
