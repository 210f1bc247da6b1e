//! Plumbing that every layer shares. It imports nothing else from the crate.

pub(crate) mod blame;
pub(crate) mod deadline;
pub(crate) mod difference;
pub(crate) mod files;
pub(crate) mod frames;
pub(crate) mod interrupt;
pub(crate) mod json;
pub(crate) mod output;
pub(crate) mod project;
pub(crate) mod secrets;
pub(crate) mod sharing;
pub(crate) mod suggest;
pub(crate) mod text;
