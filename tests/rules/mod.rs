//! The five rules of docs/verdicts.md, which hold for every command with no flag.

mod blame;
mod earlier_failures;
mod evidence;
mod expected_failures;
mod files;
mod limits;
mod own_things;
mod planted_failures;
mod writing_commands;
