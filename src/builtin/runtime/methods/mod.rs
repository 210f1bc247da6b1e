//! The Runtime API's methods, each a function from its own params to a [`Reply`].

mod agent_input;
mod agent_inspect;
mod agent_start;
mod close;
mod events;
mod exec;
mod input;
mod inspect;
mod params;
mod reply;
mod run;
mod structure;
mod table;
mod wait;

pub(super) use reply::Reply;
pub(super) use table::call;
