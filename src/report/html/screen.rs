//! A [`ShownPane`] has the end of a pane's text, and its screen as runs of cells that look alike.

use serde::Serialize;

use crate::data::PaneContents;
use crate::nebula::{Cell, Colour, Screen};
use crate::support::text;

const MAX_TEXT_LINES: usize = 200;
const MAX_LINE_CHARS: usize = 1000;

#[derive(Serialize)]
pub(super) struct ShownPane {
    id: String,
    text: String,
    /// How many lines were read from the pane, but are left out above `text`.
    omitted: usize,
    /// Whether the pane has still older rows, which were not read.
    has_older_rows: bool,
    screen: Option<ColouredScreen>,
}

#[derive(Serialize)]
struct ColouredScreen {
    background: i32,
    /// The blank rows at the bottom are left out, and so are the blanks at the end of each row.
    rows: Vec<Vec<StyledText>>,
}

#[derive(Serialize)]
struct StyledText(String, CellStyle);

/// The foreground, the background, and the names of the CSS classes.
#[derive(Serialize, PartialEq)]
struct CellStyle(i32, i32, Vec<&'static str>);

impl ShownPane {
    pub(super) fn of(PaneContents { pane_id, text, has_older_rows, cells }: &PaneContents) -> Self {
        let lines = Vec::from_iter(text.trim_end().lines());
        let omitted = lines.len().saturating_sub(MAX_TEXT_LINES);
        let kept = lines[omitted..].iter().map(|line| text::clip(line, MAX_LINE_CHARS));
        let screen = cells.as_ref().and_then(|json| Screen::read(json).ok());
        Self {
            id: pane_id.to_string(),
            text: text::visible(&Vec::from_iter(kept).join("\n")),
            omitted,
            has_older_rows: *has_older_rows,
            // Once a token is split into rows and runs, the page's writer could not find it.
            screen: screen.map(|screen| ColouredScreen::of(&screen.without_secrets())),
        }
    }
}

impl ColouredScreen {
    fn of(screen: &Screen) -> Self {
        let mut rows = Vec::from_iter((0..screen.rows.len()).map(|row| styled_row(screen, row)));
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        Self { background: screen.resolve(Colour::BACKGROUND), rows }
    }
}

fn styled_row(screen: &Screen, row: usize) -> Vec<StyledText> {
    let cursor = screen.cursor.filter(|cursor| cursor.visible && cursor.row == row);
    let has_cursor = |column: usize| cursor.is_some_and(|cursor| cursor.column == column);
    let mut cells = Vec::from_iter(screen.rows[row].cells.iter().enumerate());
    while cells.pop_if(|(column, cell)| is_blank(cell) && !has_cursor(*column)).is_some() {}

    let mut runs: Vec<StyledText> = Vec::new();
    for (column, cell) in cells.into_iter().filter(|(_, cell)| cell.width > 0) {
        let is_wide = cell.width > 1;
        let classes = cell.attributes().chain([("wide", is_wide), ("cursor", has_cursor(column))]);
        let classes = classes.filter_map(|(name, is_set)| is_set.then_some(name)).collect();
        let style = CellStyle(screen.resolve(cell.fg), screen.resolve(cell.bg), classes);
        let text = text::visible(&cell.text);
        match runs.last_mut() {
            // A wide character gets a run of its own, so that it takes two columns in any font.
            Some(StyledText(run, last)) if *last == style && !is_wide => *run += &text,
            _ => runs.push(StyledText(text, style)),
        }
    }
    runs
}

fn is_blank(cell: &Cell) -> bool {
    cell.text == " "
        && cell.bg == Colour::BACKGROUND
        && cell.attributes().all(|(_, is_set)| !is_set)
}
