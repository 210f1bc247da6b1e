//! The search for wrong screens. It sends the same bytes to a terminal and to two reference
//! emulators, and compares the grids.
//!
//! A [`ScreenHuntPlan`] runs it on a [`TerminalUnderTest`], with a [`ScreenOracle`].

mod causes;
mod comparator;
mod corpus;
mod error;
mod families;
mod generator;
mod input;
mod names;
mod oracle;
mod panes;
mod piece;
mod plan;
mod protocol;
mod referee;
mod saved_case;
mod terminal;

pub(crate) use error::ScreenHuntError;
pub(crate) use families::Families;
pub(crate) use oracle::ScreenOracle;
pub(crate) use panes::Panes;
pub(crate) use plan::ScreenHuntPlan;
pub(crate) use terminal::TerminalUnderTest;
