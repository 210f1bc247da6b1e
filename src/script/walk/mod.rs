//! One walk: a sequence of a model's operations, taken on an instance of its own.

pub(super) mod draft;
pub(super) mod lines;
pub(super) mod route;
pub(super) mod rules;
pub(super) mod state;
pub(super) mod walker;
