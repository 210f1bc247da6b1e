//! The plain data of a search for wrong screens: grids, and what a hunt found.

mod drawing;
mod grid;
mod hunt;

pub(crate) use drawing::{GridExcerpt, as_script_text};
pub(crate) use grid::{Grid, GridCell, GridColour, GridCursor, GridSize};
pub(crate) use hunt::{ScreenCounts, ScreenFinding, ScreenHunt};
