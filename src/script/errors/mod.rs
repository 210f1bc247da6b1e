//! How errors cross scripts, and how they are worded for a script's author.

mod conversions;
pub(super) mod explain;
pub(super) mod refusals;
pub(super) mod slips;
pub(super) mod thrown;
