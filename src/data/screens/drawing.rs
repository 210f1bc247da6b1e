//! A [`GridExcerpt`] has the parts of two grids that show how they differ.

use std::collections::BTreeSet;
use std::fmt;

use super::grid::Grid;

/// A grid of up to this many columns is shown at its full width.
const FULL_WIDTH: usize = 24;
/// In a wider one, this many columns are shown on each side of a cell that matters.
const MARGIN: usize = 4;
const MAX_DESCRIBED_CELLS: usize = 3;

pub(crate) struct GridExcerpt<'a> {
    expected: &'a Grid,
    actual: &'a Grid,
    /// The row and column of each cell that differs.
    pub(crate) differing: BTreeSet<(usize, usize)>,
    rows: BTreeSet<usize>,
    columns: BTreeSet<usize>,
}

impl<'a> GridExcerpt<'a> {
    pub(crate) fn of(expected: &'a Grid, actual: &'a Grid) -> Self {
        let size = expected.size;
        let differing = BTreeSet::from_iter(expected.differing_cells(actual));
        let cursors = [expected, actual].map(|grid| (grid.cursor.row, grid.cursor.column));
        let ends = differing.iter().take(MAX_DESCRIBED_CELLS).chain(differing.last());
        let places = Vec::from_iter(ends.copied().chain(cursors).chain([(0, 0)]));
        let near = |column: usize| {
            size.columns <= FULL_WIDTH || places.iter().any(|(_, at)| at.abs_diff(column) <= MARGIN)
        };
        let rows = (0..size.rows).filter(|row| places.iter().any(|(at, _)| at.abs_diff(*row) <= 1));
        let columns = (0..size.columns).filter(|&column| near(column));
        Self { expected, actual, rows: rows.collect(), columns: columns.collect(), differing }
    }

    /// A sentence for each of the first few cells that differ, and one for the cursor.
    pub(crate) fn differences(&self) -> Vec<String> {
        let Self { expected, actual, differing, .. } = self;
        let cells = differing.iter().take(MAX_DESCRIBED_CELLS).map(|&(row, column)| {
            let [expected, actual] = [expected, actual].map(|grid| grid.appearance(row, column));
            format!("row {row}, column {column}: expected {expected}; found {actual}")
        });
        let others = differing.len().saturating_sub(MAX_DESCRIBED_CELLS);
        let others = (others > 0).then(|| format!("and {others} more"));
        let cursor = (expected.cursor != actual.cursor)
            .then(|| format!("the cursor: expected {}; found {}", expected.cursor, actual.cursor));
        cells.chain(others).chain(cursor).collect()
    }

    /// One row, with `gap` wherever columns are left out.
    fn line(&self, gap: &str, cell: impl Fn(usize) -> String) -> String {
        let shown = |column: usize| self.columns.contains(&column);
        String::from_iter((0..self.expected.size.columns).map(|column| match column {
            _ if shown(column) => cell(column),
            _ if shown(column - 1) => gap.into(),
            _ => String::new(),
        }))
    }

    fn text(&self, grid: &Grid, row: usize) -> String {
        self.line("…", |column| {
            let cell = grid.appearance(row, column);
            let is_cut = |other: usize| !self.columns.contains(&other);
            match cell.width {
                0 if is_cut(column - 1) => " ".into(),
                2 if is_cut(column + 1) => " ".into(),
                _ => cell.text,
            }
        })
    }

    /// `^` under each cell that differs, and `_` under the cursor if that is what differs.
    fn marks(&self, grid: &Grid, row: usize) -> String {
        let cursor = (self.expected.cursor != self.actual.cursor).then_some(grid.cursor);
        self.line(" ", |column| match cursor {
            _ if self.differing.contains(&(row, column)) => "^".into(),
            Some(cursor) if (cursor.row, cursor.column) == (row, column) => "_".into(),
            _ => " ".into(),
        })
    }
}

/// The two grids side by side, followed by the differences in words.
impl fmt::Display for GridExcerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grids = [self.expected, self.actual];
        let width = self.line(" ", |_| " ".into()).len().max("expected".len());
        writeln!(f, "     {:width$}    actual", "expected")?;
        for &row in &self.rows {
            let [expected, actual] = grids.map(|grid| self.text(grid, row));
            let [left, right] = grids.map(|grid| self.marks(grid, row));
            let padding = " ".repeat(width - left.len());
            writeln!(f, "{row:3} |{expected}|{padding}  |{actual}|")?;
            match format!("     {left:width$}    {right}").trim_end() {
                "" => {}
                marks => writeln!(f, "{marks}")?,
            }
        }
        f.write_str(&self.differences().join("\n"))
    }
}

/// `text` as it stands between the quotes of a string in a script, such as `a\x1b[K\r`.
pub(crate) fn as_script_text(text: &str) -> String {
    String::from_iter(text.chars().map(|character| match character {
        '"' | '\\' | '\n' | '\r' | '\t' => character.escape_default().to_string(),
        _ if character.is_control() => format!("\\x{:02x}", u32::from(character)),
        // A mark would join the quote or the letter before it, and could not be seen for what it is.
        '\u{300}'..='\u{36f}' => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    }))
}
