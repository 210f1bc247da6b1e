//! `hunt`: the searches for inputs on which a target and its oracle disagree.

mod command;
mod common;
mod grammars;
mod screens;
mod sources;

pub(super) use command::{HuntArgs, execute};
