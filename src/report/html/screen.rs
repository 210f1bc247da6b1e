//! A [`ShownPane`]: a pane's text, and its screen in runs of one colour.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::data::PaneContents;
use crate::support::{secrets, text};

const MAX_TEXT_LINES: usize = 200;
const MAX_LINE_CHARS: usize = 1000;
const DEFAULT_BACKGROUND: i32 = -258;
/// The page's own flags, above those of a cell.
const WIDE: u8 = 64;
const CURSOR: u8 = 128;

#[derive(Serialize)]
pub(super) struct ShownPane {
    id: String,
    text: String,
    screen: Option<ColouredScreen>,
}

#[derive(Serialize)]
struct ColouredScreen {
    background: i32,
    /// Down to the last that shows anything.
    rows: Vec<Vec<ColouredRun>>,
}

/// Text, foreground, background and flags. A colour is RGB, or as sent if the palette lacks it.
#[derive(Serialize)]
struct ColouredRun(String, i32, i32, u8);

/// The `screen` of a `pane.read`.
#[derive(Deserialize)]
struct SentScreen {
    rows: Vec<Vec<SentCell>>,
    #[serde(default)]
    palette: Vec<(i32, i32)>,
    cursor: (usize, usize, Value),
}

#[derive(Deserialize)]
struct SentCell {
    glyph: String,
    width: usize,
    foreground: i32,
    background: i32,
    flags: u8,
}

impl ShownPane {
    pub(super) fn of(PaneContents { pane_id, text, cells }: &PaneContents) -> Self {
        let lines = Vec::from_iter(text.trim_end().lines());
        let last = &lines[lines.len().saturating_sub(MAX_TEXT_LINES)..];
        let last = Vec::from_iter(last.iter().map(|line| text::clip(line, MAX_LINE_CHARS)));
        Self {
            id: pane_id.to_string(),
            text: text::visible(&last.join("\n")),
            screen: cells.as_ref().and_then(ColouredScreen::of),
        }
    }
}

impl ColouredScreen {
    fn of(json: &Value) -> Option<Self> {
        let SentScreen { mut rows, palette, cursor: (x, y, is_shown) } =
            SentScreen::deserialize(json).ok()?;
        // Cut into rows and runs, a token would get past the writer that hides it.
        if secrets::is_in(&String::from_iter(rows.iter().flatten().map(|cell| &*cell.glyph))) {
            return None;
        }
        let cursor = (is_shown == true || is_shown == 1).then_some((x, y));
        for (y, row) in rows.iter_mut().enumerate() {
            let mut x = 0;
            for cell in row.iter_mut() {
                cell.flags &= !(WIDE | CURSOR);
                cell.flags |= if cell.width > 1 { WIDE } else { 0 };
                cell.flags |= if cursor == Some((x, y)) { CURSOR } else { 0 };
                x = x.saturating_add(cell.width);
            }
            while row.pop_if(|cell| cell.is_blank()).is_some() {}
        }
        while rows.pop_if(|row| row.is_empty()).is_some() {}

        let palette = HashMap::<_, _>::from_iter(palette);
        let rgb = |colour: i32| palette.get(&(-1 - colour)).copied().unwrap_or(colour);
        let run = |cells: &[SentCell]| {
            let text = text::visible(&String::from_iter(cells.iter().map(|cell| &*cell.glyph)));
            ColouredRun(text, rgb(cells[0].foreground), rgb(cells[0].background), cells[0].flags)
        };
        let rows = rows.iter().map(|row| row.chunk_by(SentCell::joins).map(run).collect());
        Some(Self { background: rgb(DEFAULT_BACKGROUND), rows: rows.collect() })
    }
}

impl SentCell {
    fn is_blank(&self) -> bool {
        self.glyph == " " && self.background == DEFAULT_BACKGROUND && self.flags == 0
    }

    /// A wide character stands alone, so that the page can give it two columns in any font.
    fn joins(&self, next: &Self) -> bool {
        let look = |cell: &Self| (cell.foreground, cell.background, cell.flags);
        look(self) == look(next) && self.flags & WIDE == 0
    }
}
