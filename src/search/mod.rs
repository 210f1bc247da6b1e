//! What any search against a reference needs: adapters, pinned npm packages, a time budget,
//! shrinking, one finding for each cause, and the list of held causes.
//!
//! A kind of search adds a [`Generator`] of inputs and a [`Comparator`], and runs them in a [`Search`].

mod budget;
mod cache;
mod command_line;
mod connection;
mod error;
mod held;
mod npm;
mod pool;
mod process;
mod progress;
mod request;
mod scripts;
mod search_loop;
mod shrink;
mod timetable;

pub(crate) use budget::Budget;
pub(crate) use cache::{Cache, CacheSection, Pruned, mark_used};
pub(crate) use command_line::CommandLine;
pub(crate) use connection::Connection;
pub(crate) use error::{NoAnswer, SearchError, Side};
pub(crate) use held::held_reason;
pub(crate) use npm::{NpmPackages, NpmPins};
pub(crate) use pool::{AdapterKey, AdapterPool};
pub(crate) use progress::{OnProgress, Progress, cores, on_all_cores};
pub(crate) use request::{AdapterRequest, BadAnswer};
pub(crate) use scripts::SCRIPTS_HASH;
pub(crate) use search_loop::{Comparator, Generator, Search};
pub(crate) use shrink::{Shrinkable, Shrunk, runs_to_remove, shrink, without_runs};
pub(crate) use timetable::Timetable;
