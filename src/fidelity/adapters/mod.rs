//! Highlighters as child processes that answer lines of JSON.

mod adapter;
mod folders;
mod highlighters;
mod pool;
mod protocol;
pub(crate) use pool::HighlighterPool;

#[cfg(test)]
mod tests;

pub(crate) use adapter::Adapter;
pub(crate) use folders::AdapterFolders;
pub(crate) use highlighters::Highlighters;
pub(crate) use protocol::{HighlightRequest, Highlights};
