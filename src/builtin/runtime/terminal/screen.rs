//! Reads an [`Emulator`]'s grid: its [`Tail`] as text, or its screen cell by cell.

use std::{iter, mem};

use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Line, Point};
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::term::{TermMode, color};
use alacritty_terminal::vte::ansi::{Color, NamedColor, Rgb};
use serde_json::{Value, json};

use super::Emulator;
use crate::support::files::MIB;

/// These are in the order of their bits in the protocol.
const STYLES: [Flags; 6] = [
    Flags::BOLD,
    Flags::ITALIC,
    Flags::ALL_UNDERLINES,
    Flags::STRIKEOUT,
    Flags::DIM,
    Flags::HIDDEN,
];

pub(crate) struct Tail {
    pub(crate) text: String,
    pub(crate) rows: usize,
    pub(crate) history_rows: usize,
    pub(crate) has_older_rows: bool,
}

impl Emulator {
    /// Returns the last `wanted` grid rows, or as many of them as exist and fit in 1 MiB.
    pub(crate) fn tail(&self, wanted: usize) -> Tail {
        let mut rows = wanted.min(self.term.total_lines());
        let mut text = self.last_rows(rows);
        while text.len() > MIB {
            rows = (rows as u64 * MIB as u64 / text.len() as u64) as usize;
            text = self.last_rows(rows);
        }
        let has_older_rows = rows < self.term.total_lines();
        Tail { text, rows, history_rows: self.term.history_size(), has_older_rows }
    }

    pub(super) fn last_rows(&self, rows: usize) -> String {
        let end = Point::new(self.term.bottommost_line(), self.term.last_column());
        self.term.bounds_to_string(Point::new(end.line + 1 - rows, Column(0)), end)
    }

    /// Builds the `screen` field of a `pane.read` reply.
    pub(crate) fn screen(&self) -> Value {
        let grid = self.term.grid();
        let rows = || (0..grid.screen_lines()).map(|line| &grid[Line::from(line)][..]);
        let is_wrapped = |row: &[Cell]| row.iter().any(|cell| cell.flags.contains(Flags::WRAPLINE));
        let cells = rows().map(wire_row);
        let palette = (0..color::COUNT).map(|index| (index, packed(self.colour(index))));
        let Point { line, column } = grid.cursor.point;
        json!({
            "version": 1,
            "columns": grid.columns(),
            "rows": cells.collect::<Vec<_>>(),
            "palette": palette.collect::<Vec<_>>(),
            "cursor": [column.0, line.0, self.term.mode().contains(TermMode::SHOW_CURSOR)],
            "wrapped": rows().map(is_wrapped).collect::<Vec<_>>(),
        })
    }

    /// Returns the colour that a program set for this palette entry. The default is the usual
    /// 256-colour palette, with light text on black.
    pub(super) fn colour(&self, index: usize) -> Rgb {
        let [r, g, b] = match u8::try_from(index) {
            Ok(ansi @ ..8) => [1, 2, 4].map(|bit| if ansi & bit == 0 { 0 } else { 205 }),
            Ok(bright @ ..16) => [1, 2, 4].map(|bit| if bright & bit == 0 { 85 } else { 255 }),
            Ok(cube @ ..232) => [36, 6, 1]
                .map(|stride| [0, 95, 135, 175, 215, 255][usize::from((cube - 16) / stride % 6)]),
            Ok(grey) => [8 + 10 * (grey - 232); 3],
            Err(_) if index == NamedColor::Background as usize => [0; 3],
            Err(_) => [229; 3],
        };
        self.term.colors()[index].unwrap_or(Rgb { r, g, b })
    }
}

/// `[glyph, width, foreground, background, flags]`
type WireCell = (String, usize, i32, i32, u8);

/// The cells' widths add up to the row's width, even if half of a wide character was erased.
fn wire_row(mut row: &[Cell]) -> Vec<WireCell> {
    let mut cells = Vec::new();
    while let Some(cell) = row.first() {
        let width = if cell.flags.contains(Flags::WIDE_CHAR) { row.len().min(2) } else { 1 };
        cells.push(wire_cell(cell, width));
        row = &row[width..];
    }
    cells
}

fn wire_cell(cell: &Cell, width: usize) -> WireCell {
    // The grid stores a tab character in the cell where the tab began, but that cell looks blank.
    let glyph = if cell.c.is_control() { ' ' } else { cell.c };
    let marks = cell.zerowidth().unwrap_or_default().iter().copied();
    let [mut foreground, mut background] = [cell.fg, cell.bg].map(|colour| match colour {
        Color::Spec(rgb) => packed(rgb),
        Color::Named(name) => -(name as i32 + 1),
        Color::Indexed(index) => -(i32::from(index) + 1),
    });
    if cell.flags.contains(Flags::INVERSE) {
        mem::swap(&mut foreground, &mut background);
    }
    let bits = STYLES.iter().zip(0..).filter(|(style, _)| cell.flags.intersects(**style));
    let flags = bits.map(|(_, bit)| 1 << bit).sum();
    (iter::once(glyph).chain(marks).collect(), width, foreground, background, flags)
}

fn packed(Rgb { r, g, b }: Rgb) -> i32 {
    i32::from_be_bytes([0, r, g, b])
}
