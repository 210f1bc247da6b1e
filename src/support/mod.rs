//! Plumbing that every layer shares. It imports nothing else from the crate.

pub(crate) mod allocator;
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
pub(crate) mod seed;
pub(crate) mod sharing;
pub(crate) mod shipped;
pub(crate) mod suggest;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod text;
