//! How errors cross scripts, and how they are worded for a script's author.

pub(super) mod explain;

pub(super) mod slips;
pub(super) mod thrown;
