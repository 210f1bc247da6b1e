//! Highlighters as child processes that answer lines of JSON.

mod adapter;
mod connection;
mod highlighters;
mod pool;
mod process;
mod protocol;
mod scripts;
#[cfg(test)]
mod tests;

pub(crate) use adapter::Adapter;
pub(crate) use connection::{Answered, Connection};
pub(crate) use highlighters::Highlighters;
pub(crate) use pool::AdapterPool;
pub(crate) use protocol::{HighlightRequest, Highlights};
