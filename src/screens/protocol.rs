//! The [`ScreenRequest`] that a terminal's adapter gets, and what it answers.

use serde::{Deserialize, Serialize};

use crate::data::Breakdown;
use crate::data::screens::{Grid, GridCell, GridCursor, GridSize, as_script_text};
use crate::search::{AdapterRequest, BadAnswer};
use crate::support::text;

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct ScreenRequest {
    #[serde(flatten)]
    pub(super) size: GridSize,
    pub(super) input: String,
}

#[derive(Deserialize)]
pub(super) struct ScreenReply {
    #[serde(default)]
    rows: Vec<Vec<GridCell>>,
    cursor: GridCursor,
    #[serde(default)]
    notes: OracleNotes,
}

/// What the adapter of xterm.js tells about an input besides its screen.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct OracleNotes {
    /// Why the input decides nothing, if it does not.
    pub(super) unsettled: Option<String>,
    /// Whether anything but a move came while a wrap was pending.
    pub(super) had_pending_wrap: bool,
    /// For a short input: numbers of bytes, each with the cursor's row and column after that many.
    pub(super) cursors: Vec<(usize, usize, usize)>,
}

impl AdapterRequest for ScreenRequest {
    type Reply = ScreenReply;
    type Answer = (Grid, OracleNotes);

    fn accept(&self, reply: ScreenReply) -> Result<Self::Answer, BadAnswer> {
        let ScreenReply { rows, cursor, notes } = reply;
        for (row, cells) in rows.iter().enumerate() {
            let inside = if row < self.size.rows { self.size.columns } else { 0 };
            if cells.iter().skip(inside).any(|cell| !cell.is_blank()) {
                let flaw = format!("sent text outside the grid of {}, in row {row}", self.size);
                return Err((Breakdown::BadReply, flaw));
            }
        }
        Ok((Grid::new(self.size, rows, cursor), notes))
    }

    fn describe(&self) -> String {
        format!("\"{}\" on {}", as_script_text(&text::excerpt(&self.input)), self.size)
    }
}
