//! A [`Screen`]: the cells of a pane, from the `screen` of a `pane.read`.

use std::fmt;
use std::ops::Range;

use miette::Diagnostic;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::data::ErrorCode;
use crate::data::screens::{Grid, GridCell, GridColour, GridCursor, GridSize};
use crate::support::blame::{Blame, Blamed};
use crate::support::secrets;

/// In the order of their bits.
const ATTRIBUTES: [&str; 6] = ["bold", "italic", "underline", "strike", "dim", "hidden"];

#[derive(Debug, thiserror::Error, Diagnostic)]
#[diagnostic(code(rhaiform::runtime::malformed_reply), help("the trace has the whole reply"))]
pub(crate) enum ScreenError {
    #[error("the screen is malformed: {0}")]
    Shape(#[from] serde_json::Error),
    #[error("the cells of row {row} take {taken} columns, on a screen of {columns}")]
    WrongWidth { row: usize, taken: usize, columns: usize },
}

impl Blamed for ScreenError {
    fn blame(&self) -> Blame {
        match self {
            Self::Shape(_) | Self::WrongWidth { .. } => Blame::Breakdown,
        }
    }

    fn script_code(&self) -> Option<(String, Value)> {
        Some((ErrorCode::MalformedReply.to_string(), Value::Null))
    }
}

#[derive(Clone)]
pub(crate) struct Screen {
    pub(crate) columns: usize,
    pub(crate) rows: Vec<Row>,
    /// This is `None` if the cursor's row has been cropped away.
    pub(crate) cursor: Option<Cursor>,
    /// Pairs of an index and its RGB.
    palette: Vec<(i32, i32)>,
}

#[derive(Clone)]
pub(crate) struct Row {
    /// There is one cell for each column.
    pub(crate) cells: Vec<Cell>,
    /// Whether the line continues on the next row.
    pub(crate) is_wrapped: bool,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Cursor {
    pub(crate) row: usize,
    pub(crate) column: usize,
    pub(crate) visible: bool,
}

/// The column after a wide character has no text, and a width of 0.
#[derive(Clone, Deserialize)]
pub(crate) struct Cell {
    pub(crate) text: String,
    pub(crate) width: u8,
    pub(crate) fg: Colour,
    pub(crate) bg: Colour,
    flags: u8,
}

/// 24-bit RGB, or `-(index + 1)` into the palette.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub(crate) struct Colour(i32);

#[derive(Deserialize)]
struct WireScreen {
    columns: usize,
    rows: Vec<Vec<Cell>>,
    /// The column, the row, and whether the cursor is visible, which Nebula sends as 0 or 1.
    cursor: (usize, usize, Value),
    #[serde(default)]
    wrapped: Vec<bool>,
    #[serde(default)]
    palette: Vec<(i32, i32)>,
}

impl Screen {
    pub(crate) fn read(json: &Value) -> Result<Self, ScreenError> {
        let WireScreen { columns, rows, cursor: (column, row, visible), wrapped, palette } =
            WireScreen::deserialize(json)?;
        let cursor = Some(Cursor { row, column, visible: visible == true || visible == 1 });
        let rows = rows.into_iter().enumerate().map(|(row, cells)| {
            let cells: Vec<_> = cells.into_iter().flat_map(Cell::into_columns).collect();
            if cells.len() != columns {
                return Err(ScreenError::WrongWidth { row, taken: cells.len(), columns });
            }
            Ok(Row { cells, is_wrapped: wrapped.get(row) == Some(&true) })
        });
        Ok(Self { columns, rows: rows.collect::<Result<_, _>>()?, cursor, palette })
    }

    /// The colour as RGB if the palette has it, and otherwise as the runtime sent it.
    pub(crate) fn resolve(&self, Colour(sent): Colour) -> i32 {
        let entry = self.palette.iter().find(|(index, _)| sent < 0 && *index == -1 - sent);
        entry.map_or(sent, |(_, rgb)| *rgb)
    }

    /// A copy that can be shown or saved, with `*` in each cell that holds a part of a token.
    pub(crate) fn without_secrets(&self) -> Self {
        let mut masked = self.clone();
        let cells = masked.rows.iter_mut().flat_map(|row| &mut row.cells);
        secrets::mask(cells.map(|cell| &mut cell.text));
        masked
    }

    /// Keeps only these rows, and renumbers them from 0.
    pub(crate) fn crop(&self, rows: Range<usize>) -> Option<Self> {
        let cursor = self.cursor.filter(|cursor| rows.contains(&cursor.row));
        let cursor = cursor.map(|cursor| Cursor { row: cursor.row - rows.start, ..cursor });
        let rows = self.rows.get(rows)?.to_vec();
        Some(Self { columns: self.columns, rows, cursor, palette: self.palette.clone() })
    }

    /// Joins the rows with newlines, leaving out the blank rows at the bottom.
    pub(crate) fn text(&self) -> String {
        let lines: Vec<_> = self.rows.iter().map(Row::text).collect();
        lines.join("\n").trim_end_matches('\n').to_owned()
    }

    /// All that the screen shows, in a form in which a difference is easy to read.
    pub(crate) fn to_json(&self) -> Value {
        json!({
            "columns": self.columns,
            "lines": Vec::from_iter(self.rows.iter().map(Row::text)),
            "wrapped": Vec::from_iter(self.rows.iter().map(|row| row.is_wrapped)),
            "styles": self.styles(),
            "cursor": self.cursor,
        })
    }

    /// A line for each run of cells that are not plain, such as `row 0, column 3: fg red, bold`.
    fn styles(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (number, row) in self.rows.iter().enumerate() {
            let styles: Vec<_> = row.cells.iter().map(Cell::style).enumerate().collect();
            for run in styles.chunk_by(|(_, one), (_, next)| one == next) {
                let ((first, style), (last, _)) = (&run[0], &run[run.len() - 1]);
                let columns = match run.len() {
                    1 => format!("column {first}"),
                    _ if last + 1 == self.columns => format!("columns {first} to the end"),
                    _ => format!("columns {first} to {last}"),
                };
                if !style.is_empty() {
                    lines.push(format!("row {number}, {columns}: {style}"));
                }
            }
        }
        lines
    }
}

impl From<Screen> for Grid {
    fn from(Screen { columns, rows, cursor, .. }: Screen) -> Self {
        let size = GridSize { columns, rows: rows.len() };
        let cells = |Row { mut cells, .. }| {
            while cells.pop_if(|cell| cell.text == " " && cell.bg == Colour::BACKGROUND).is_some() {
            }
            cells.into_iter().map(GridCell::from).collect()
        };
        let Cursor { row, column, visible } =
            cursor.unwrap_or(Cursor { row: 0, column: 0, visible: false });
        Self::new(size, rows.into_iter().map(cells).collect(), GridCursor { row, column, visible })
    }
}

/// A grid does not know which of its rows wrap.
impl From<&Grid> for Screen {
    fn from(grid: &Grid) -> Self {
        let GridSize { columns, rows } = grid.size;
        let row = |row| Row {
            cells: (0..columns).map(|column| grid.cell(row, column).into()).collect(),
            is_wrapped: false,
        };
        let GridCursor { row: cursor_row, column, visible } = grid.cursor;
        let cursor = Some(Cursor { row: cursor_row, column, visible });
        Self { columns, rows: (0..rows).map(row).collect(), cursor, palette: Default::default() }
    }
}

impl From<Cell> for GridCell {
    fn from(Cell { text, width, fg, bg, flags }: Cell) -> Self {
        let [bold, italic, underline, strike, dim, hidden] =
            std::array::from_fn(|bit| flags >> bit & 1 == 1);
        let (fg, bg) = (fg.into(), bg.into());
        Self { text, width, fg, bg, bold, italic, underline, strike, dim, hidden }
    }
}

impl From<&GridCell> for Cell {
    fn from(cell: &GridCell) -> Self {
        let bits = cell.attributes().into_iter().zip(0..);
        let flags = bits.map(|((_, is_set), bit)| u8::from(is_set) << bit).sum();
        let text = if cell.width == 0 { String::new() } else { cell.text.clone() };
        Self { text, width: cell.width, fg: cell.fg.into(), bg: cell.bg.into(), flags }
    }
}

/// The palette's entries after the background are shades of the foreground.
impl From<Colour> for GridColour {
    fn from(colour: Colour) -> Self {
        match (u32::try_from(colour.0), u8::try_from(-1 - colour.0)) {
            (Ok(rgb), _) => Self::Direct(rgb),
            (_, Ok(index)) => Self::Palette(index),
            _ if colour == Colour::BACKGROUND => Self::Background,
            _ => Self::Foreground,
        }
    }
}

impl From<GridColour> for Colour {
    fn from(colour: GridColour) -> Self {
        match colour {
            GridColour::Foreground => Self::FOREGROUND,
            GridColour::Background => Self::BACKGROUND,
            GridColour::Palette(index) => Self(-1 - i32::from(index)),
            GridColour::Direct(rgb) => Self(rgb.cast_signed()),
        }
    }
}

impl Row {
    /// Returns the row's text without trailing spaces.
    pub(crate) fn text(&self) -> String {
        let text: String = self.cells.iter().map(|cell| cell.text.as_str()).collect();
        text.trim_end_matches(' ').to_owned()
    }
}

impl Cell {
    fn into_columns(self) -> impl Iterator<Item = Self> {
        let covered = Self { text: String::new(), width: 0, ..self };
        let width = self.width.into();
        std::iter::once(self).chain(std::iter::repeat(covered)).take(width)
    }

    /// Each of the [`ATTRIBUTES`], and whether the cell has it.
    pub(crate) fn attributes(&self) -> impl Iterator<Item = (&'static str, bool)> {
        ATTRIBUTES.into_iter().enumerate().map(|(bit, name)| (name, self.flags >> bit & 1 == 1))
    }

    /// Describes how the cell differs from a narrow one in the default colours, as in
    /// `fg red, bold`.
    fn style(&self) -> String {
        let width = (self.width != 1).then(|| "wide".to_owned());
        let fg = (self.fg != Colour::FOREGROUND).then(|| format!("fg {}", self.fg));
        let bg = (self.bg != Colour::BACKGROUND).then(|| format!("bg {}", self.bg));
        let attributes = self.attributes().map(|(name, is_set)| is_set.then(|| name.to_owned()));
        [width, fg, bg].into_iter().chain(attributes).flatten().collect::<Vec<_>>().join(", ")
    }
}

impl Colour {
    const FOREGROUND: Self = Self(-257);
    pub(crate) const BACKGROUND: Self = Self(-258);
}

/// A palette colour is shown by name or index, so that the app's colour scheme does not matter.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (GridColour::from(*self), -1 - self.0) {
            (GridColour::Foreground, index) if *self != Self::FOREGROUND => {
                write!(f, "palette:{index}")
            }
            (colour, _) => colour.fmt(f),
        }
    }
}

/// This is the format of snapshot files. It leaves out the size, and the blank rows at the bottom.
impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let used =
            self.rows.iter().rposition(|row| !row.text().is_empty()).map_or(0, |last| last + 1);
        for (number, row) in self.without_secrets().rows[..used].iter().enumerate() {
            writeln!(
                f,
                "{number:3} |{}|{}",
                row.text(),
                if row.is_wrapped { " wraps" } else { "" }
            )?;
        }
        self.styles().iter().try_for_each(|style| writeln!(f, "{style}"))?;
        match self.cursor {
            Some(Cursor { row, column, visible }) => {
                write!(
                    f,
                    "cursor: row {row}, column {column}{}",
                    if visible { "" } else { ", hidden" }
                )
            }
            None => f.write_str("cursor: outside"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(text: &str) -> Value {
        json!([text, 1, -257, -258, 0])
    }

    #[test]
    fn a_screen_as_nebula_sends_it_reads_as_text() {
        let blue = json!([" ", 1, -257, -5, 0]);
        let rows = json!([
            [["中", 2, -10, -258, 5], plain("e\u{301}"), ["x", 1, 0x0c2238, -197, 0]],
            [plain("y"), plain(" "), blue, blue],
            vec![plain(" "); 4],
        ]);
        let wire = json!({ "columns": 4, "rows": rows, "cursor": [1, 1, 0], "wrapped": [true] });
        let screen = Screen::read(&wire).unwrap();
        let expected = "  0 |中e\u{301}x| wraps\n  1 |y|\n\
            row 0, columns 0 to 1: wide, fg bright_red, bold, underline\n\
            row 0, column 3: fg #0c2238, bg palette:196\n\
            row 1, columns 2 to the end: bg blue\n\
            cursor: row 1, column 1, hidden";
        assert_eq!(screen.to_string(), expected);
        assert_eq!(screen.crop(2..3).unwrap().to_string(), "cursor: outside");
        assert!(screen.crop(2..4).is_none());
    }

    #[test]
    fn a_row_of_another_width_is_refused() {
        let wire = json!({ "columns": 2, "rows": [[plain("a")]], "cursor": [0, 0, true] });
        assert!(matches!(
            Screen::read(&wire),
            Err(ScreenError::WrongWidth { row: 0, taken: 1, .. })
        ));
    }
}
