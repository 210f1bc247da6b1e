//! A [`Call`] is all that a native function can reach of the running script. The script's state is
//! private to this folder, where each file gives access to one part of it.

mod native;
mod requests;
mod resources;
mod time;
mod variants;
mod verdict;

pub(super) use native::Call;
