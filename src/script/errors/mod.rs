//! How errors cross scripts, and how they are worded for a script's author.

pub(super) mod explain;

pub(super) mod foreign_syntax;
pub(super) mod thrown;
