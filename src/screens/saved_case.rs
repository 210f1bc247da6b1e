//! Writes a finding as an ordinary case, which holds at any pane size.
//!
//! A cell's place is counted from whichever edge keeps the oracle's answer the same on grids of
//! several other sizes.

use unicode_normalization::UnicodeNormalization;

use super::causes::WrongScreen;
use super::input::ScreenInput;
use super::oracle::ScreenOracle;
use super::panes::RESET;
use super::piece::{Axis, Relative};
use crate::data::screens::{Grid, GridCell, GridColour, GridSize, as_script_text};
use crate::support::text;

/// Their widths leave different numbers of columns after the last tab stop.
const OTHER_SIZES: [GridSize; 4] = [
    GridSize { columns: 29, rows: 9 },
    GridSize { columns: 58, rows: 15 },
    GridSize { columns: 80, rows: 24 },
    GridSize { columns: 116, rows: 30 },
];
const MAX_CHECKED_CELLS: usize = 3;
/// How many of the cells that differ are tried, to find some that every size has.
const MAX_TRIED_CELLS: usize = 50;
const TAB_WIDTH: usize = 8;

/// A row or a column, in terms that apply to any grid.
#[derive(Clone, Copy)]
enum GridLine {
    FromStart(usize),
    FromEnd(Relative),
    NearLastTabStop(isize),
}

/// The text of the case. If the oracle cannot be asked, as after Ctrl-C, it counts from the nearest edges.
pub(super) fn case_for(name: &str, mismatch: &WrongScreen, oracle: &ScreenOracle<'_>) -> String {
    let WrongScreen { input, expected, .. } = mismatch;
    let text_at = |size| ScreenInput { size, ..input.clone() }.text();
    let others = OTHER_SIZES.iter().filter_map(|&size| oracle.screen(&text_at(size), size).ok());
    let (mut checks, mut guard) = (checks_for(mismatch, &Vec::from_iter(others)), String::new());
    if checks.is_empty() {
        let GridSize { columns, rows } = expected.size;
        checks = checks_for(mismatch, &[]);
        guard = format!(
            "if columns != {columns} || rows != {rows} {{ skip(\"this is known only for {}\"); }}\n",
            expected.size
        );
    }
    let as_code = |number: Relative| match number {
        Relative(_, 0) => format!("\" + {} + \"", number.as_code()),
        _ => format!("\" + ({}) + \"", number.as_code()),
    };
    let bytes = String::from_iter(input.pieces.iter().map(|it| it.write(as_script_text, as_code)));
    format!(
        r#"//! {name}: the screen is the one that xterm.js and Ghostty agree on.
//! `rhaiform hunt screens` found this input.
requires("pane.read.screen.v1");

// Makes the terminal like a fresh one.
const RESET = "{reset}";

fn input(columns, rows) {{
    "{bytes}"
}}

let pane = start_app().window().pane();
let puppet = pane.puppet();
// A new pane may still change its size, and then the input is written again.
let screen = wait_for(|| {{
    let before = pane.screen();
    puppet.write(RESET + input(before.columns, before.lines.len()));
    let after = pane.screen();
    if after.columns == before.columns && after.lines.len() == before.lines.len() {{ after }} else {{ () }}
}});
let columns = screen.columns;
let rows = screen.lines.len();

{guard}{checks}
"#,
        name = text::one_line(name),
        reset = as_script_text(RESET),
        checks = checks.join("\n"),
    )
}

/// The checks of what was wrong, as far as they hold on the `others` too.
fn checks_for(
    WrongScreen { input, expected, actual, .. }: &WrongScreen,
    others: &[Grid],
) -> Vec<String> {
    let mut checks = Vec::new();
    let actual = actual.as_ref().as_ref().ok();
    let cells = actual
        .iter()
        .flat_map(|actual| expected.differing_cells(actual).map(move |at| (at, actual)));
    let cell_checks = cells.take(MAX_TRIED_CELLS).filter_map(|((row, column), actual)| {
        let wanted = expected.appearance(row, column);
        let holds = |(row, column): &(GridLine, GridLine)| {
            others.iter().all(|grid| {
                let place = row.on(grid.size, Axis::Rows).zip(column.on(grid.size, Axis::Columns));
                place.is_some_and(|(row, column)| grid.appearance(row, column).looks_like(&wanted))
            })
        };
        let columns = places(input, Axis::Columns, column);
        let rows = places(input, Axis::Rows, row).into_iter();
        let place =
            rows.flat_map(|row| columns.iter().map(move |&column| (row, column))).find(holds)?;
        let cell = format!("screen.cell({}, {})", place.0.as_code(), place.1.as_code());
        Some(match (expected.cell(row, column).hidden, actual.cell(row, column).hidden) {
            (is_hidden, was_hidden) if is_hidden != was_hidden => {
                format!("expect({cell}.hidden).to_equal({is_hidden});")
            }
            _ => cell_check(&cell, &wanted, &actual.appearance(row, column)),
        })
    });
    checks.extend(cell_checks.take(MAX_CHECKED_CELLS));

    // If the terminal gave no screen, then any part of one will do.
    let found = actual.map(|actual| actual.cursor);
    for (axis, name) in [(Axis::Rows, "row"), (Axis::Columns, "column")] {
        let of =
            |grid: &Grid| if axis == Axis::Rows { grid.cursor.row } else { grid.cursor.column };
        let holds = |place: &GridLine| {
            others.iter().all(|grid| place.on(grid.size, axis) == Some(of(grid)))
        };
        let place = places(input, axis, of(expected)).into_iter().find(holds);
        if let Some(place) =
            place.filter(|_| actual.is_none_or(|actual| of(actual) != of(expected)))
        {
            checks.push(format!("expect(screen.cursor.{name}).to_equal({});", place.as_code()));
        }
    }
    if found.is_none_or(|found| found.visible != expected.cursor.visible) {
        checks
            .push(format!("expect(screen.cursor.visible).to_equal({});", expected.cursor.visible));
    }
    checks
}

/// Checks the first thing in which the cell was wrong, and allows each spelling that the hunt allows.
fn cell_check(cell: &str, wanted: &GridCell, found: &GridCell) -> String {
    let one_of = |key: &str, mut spellings: Vec<String>| {
        spellings.dedup();
        let quoted =
            Vec::from_iter(spellings.iter().map(|it| format!("\"{}\"", as_script_text(it))));
        match &quoted[..] {
            [only] => format!("expect({cell}.{key}).to_equal({only});"),
            _ => format!("expect([{}]).to_contain({cell}.{key});", quoted.join(", ")),
        }
    };
    if !wanted.has_text_of(found) {
        return one_of("text", vec![wanted.text.nfc().collect(), wanted.text.nfd().collect()]);
    }
    let is_bold = wanted.bold || found.bold;
    for (key, colour, found) in [("fg", wanted.fg, found.fg), ("bg", wanted.bg, found.bg)] {
        if !colour.looks_like(found, is_bold) {
            let other = match colour {
                GridColour::Palette(index @ ..16) if is_bold => GridColour::Palette(index ^ 8),
                GridColour::Palette(16..) => GridColour::Direct(colour.rgb()),
                same => same,
            };
            return one_of(key, vec![colour.to_string(), other.to_string()]);
        }
    }
    match wanted.attributes().into_iter().find(|it| !found.attributes().contains(it)) {
        Some((attribute, is_set)) => format!("expect({cell}.{attribute}).to_equal({is_set});"),
        None => format!("expect({cell}.width).to_equal({});", wanted.width),
    }
}

/// The ways to name a row or a column of the input's grid, with the likeliest first.
fn places(input: &ScreenInput, axis: Axis, index: usize) -> Vec<GridLine> {
    let length = axis.length(input.size);
    let offset_from = |origin: usize| index.cast_signed() - origin.cast_signed();
    let mut places =
        vec![GridLine::FromStart(index), GridLine::FromEnd(Relative(axis, offset_from(length)))];
    if 2 * index >= length && (length > 30 || input.pieces.iter().any(|it| it.depends_on(axis))) {
        places.reverse();
    }
    if axis == Axis::Columns {
        places.push(GridLine::NearLastTabStop(offset_from(last_tab_stop(length))));
    }
    places
}

fn last_tab_stop(columns: usize) -> usize {
    (columns - 1) / TAB_WIDTH * TAB_WIDTH
}

impl GridLine {
    fn on(self, size: GridSize, axis: Axis) -> Option<usize> {
        let length = axis.length(size);
        let index = match self {
            Self::FromStart(index) => Some(index),
            Self::FromEnd(Relative(_, offset)) => length.checked_add_signed(offset),
            Self::NearLastTabStop(offset) => last_tab_stop(length).checked_add_signed(offset),
        };
        index.filter(|index| *index < length)
    }

    fn as_code(self) -> String {
        match self {
            Self::FromStart(index) => index.to_string(),
            Self::FromEnd(number) => number.as_code(),
            Self::NearLastTabStop(offset) => {
                format!("(columns - 1) / {TAB_WIDTH} * {TAB_WIDTH} + {offset}")
            }
        }
    }
}
