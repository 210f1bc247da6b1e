//! A [`Grid`] is what a terminal shows. Two grids are compared by how they look, and not by how
//! each terminal stores that.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

const COLOUR_NAMES: [&str; 8] =
    ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
static BLANK: LazyLock<GridCell> = LazyLock::new(GridCell::default);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct GridSize {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
}

#[derive(Debug, Clone)]
pub(crate) struct Grid {
    pub(crate) size: GridSize,
    /// Missing cells and rows are blank.
    pub(crate) rows: Vec<Vec<GridCell>>,
    pub(crate) cursor: GridCursor,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub(crate) struct GridCursor {
    pub(crate) row: usize,
    pub(crate) column: usize,
    #[serde(default = "is_visible_by_default")]
    pub(crate) visible: bool,
}

fn is_visible_by_default() -> bool {
    true
}

/// The column after a wide character has no text, and a width of 0.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct GridCell {
    pub(crate) text: String,
    pub(crate) width: u8,
    pub(crate) fg: GridColour,
    pub(crate) bg: GridColour,
    pub(crate) bold: bool,
    pub(crate) italic: bool,
    pub(crate) underline: bool,
    pub(crate) strike: bool,
    pub(crate) dim: bool,
    pub(crate) hidden: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) enum GridColour {
    Foreground,
    Background,
    Palette(u8),
    Direct(u32),
}

impl GridSize {
    /// The largest screen that Nebula reports.
    pub(crate) const MAX: Self = Self { columns: 400, rows: 200 };

    pub(crate) fn is_supported(self) -> bool {
        (2..=Self::MAX.columns).contains(&self.columns) && (1..=Self::MAX.rows).contains(&self.rows)
    }
}

impl Grid {
    /// While a wrap is pending, some terminals put the cursor past the last column and some on it.
    pub(crate) fn new(size: GridSize, rows: Vec<Vec<GridCell>>, mut cursor: GridCursor) -> Self {
        if cursor.column == size.columns {
            cursor.column -= 1;
        }
        Self { size, rows, cursor }
    }

    /// The cell as the terminal reported it.
    pub(crate) fn cell(&self, row: usize, column: usize) -> &GridCell {
        self.rows.get(row).and_then(|cells| cells.get(column)).unwrap_or(&BLANK)
    }

    /// The cell without what cannot be seen. The right half of a wide character has no look of its
    /// own, and a blank or hidden cell shows only its background.
    pub(crate) fn appearance(&self, row: usize, column: usize) -> GridCell {
        let left = column.checked_sub(1).map(|left| self.cell(row, left));
        match left.filter(|left| left.width == 2) {
            Some(wide) if wide.is_blank() => wide.background_only(),
            Some(_) => GridCell { text: String::new(), width: 0, ..GridCell::default() },
            None => match self.cell(row, column) {
                cell if cell.is_blank() => cell.background_only(),
                cell => cell.clone(),
            },
        }
    }

    /// The row and column of each cell that looks different in `other`.
    pub(crate) fn differing_cells<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (usize, usize)> + 'a {
        let length = |grid: &Self, row: usize| grid.rows.get(row).map_or(0, Vec::len);
        let used_columns = move |row| 0..length(self, row).max(length(other, row));
        let used =
            (0..self.size.rows).flat_map(move |row| used_columns(row).map(move |at| (row, at)));
        used.filter(|&(row, column)| {
            !self.appearance(row, column).looks_like(&other.appearance(row, column))
        })
    }

    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        self.cursor == other.cursor && self.differing_cells(other).next().is_none()
    }
}

impl Default for GridCell {
    fn default() -> Self {
        let (fg, bg) = (GridColour::Foreground, GridColour::Background);
        let [bold, italic, underline, strike, dim, hidden] = [false; 6];
        Self { text: " ".into(), width: 1, fg, bg, bold, italic, underline, strike, dim, hidden }
    }
}

impl GridCell {
    /// A cell that was never written, a stored tab and a space are all blank.
    pub(crate) fn is_blank(&self) -> bool {
        self.hidden || self.width == 0 || matches!(self.text.as_str(), "" | " " | "\t" | "\0")
    }

    /// It keeps `bold`, which may be why the background is reported as bright.
    fn background_only(&self) -> Self {
        Self { bg: self.bg, bold: self.bold, ..Self::default() }
    }

    /// Each attribute, and whether the cell has it. They are in the order of their bits in the API.
    pub(crate) fn attributes(&self) -> [(&'static str, bool); 6] {
        [
            ("bold", self.bold),
            ("italic", self.italic),
            ("underline", self.underline),
            ("strike", self.strike),
            ("dim", self.dim),
            ("hidden", self.hidden),
        ]
    }

    /// Compares two [appearances](Grid::appearance).
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        let is_bold = self.bold || other.bold;
        self.has_text_of(other)
            && self.width == other.width
            && self.fg.looks_like(other.fg, is_bold)
            && self.bg.looks_like(other.bg, is_bold)
            && (self.is_blank() || self.attributes() == other.attributes())
    }

    /// Some terminals compose a letter with its marks, and some do not.
    pub(crate) fn has_text_of(&self, other: &Self) -> bool {
        self.text == other.text || self.text.nfc().eq(other.text.nfc())
    }
}

impl GridColour {
    /// A terminal may report the colour of bold text as bright, and one of the 256 by its value.
    pub(crate) fn looks_like(self, other: Self, is_bold: bool) -> bool {
        let plain = |colour: Self| match colour {
            Self::Palette(bright @ 8..16) if is_bold => Self::Palette(bright - 8),
            Self::Palette(16..) => Self::Direct(colour.rgb()),
            other => other,
        };
        plain(self) == plain(other)
    }

    /// Its value in the usual palette, with light text on black.
    pub(crate) fn rgb(self) -> u32 {
        let [r, g, b] = match self {
            Self::Direct(rgb) => return rgb,
            Self::Foreground => [229; 3],
            Self::Background => [0; 3],
            Self::Palette(dark @ ..8) => [1, 2, 4].map(|bit| if dark & bit == 0 { 0 } else { 205 }),
            Self::Palette(bright @ ..16) => {
                [1, 2, 4].map(|bit| if bright & bit == 0 { 85 } else { 255 })
            }
            Self::Palette(cube @ ..232) => [36, 6, 1]
                .map(|stride| [0, 95, 135, 175, 215, 255][usize::from((cube - 16) / stride % 6)]),
            Self::Palette(grey) => [8 + 10 * (grey - 232); 3],
        };
        u32::from_be_bytes([0, r, g, b])
    }
}

impl TryFrom<String> for GridColour {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let numbered = name.strip_prefix("palette:").and_then(|index| index.parse().ok());
        let digits = name.strip_prefix('#').filter(|digits| digits.len() == 6);
        let direct = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let mut named =
            [Self::Foreground, Self::Background].into_iter().chain((0..16).map(Self::Palette));
        (numbered.map(Self::Palette).or(direct.map(Self::Direct)))
            .or_else(|| named.find(|colour| colour.to_string() == name))
            .ok_or_else(|| format!("{name:?} is not a colour such as red, palette:196 or #0c2238"))
    }
}

/// A palette colour is shown by name or index, so that the colour scheme does not matter.
impl fmt::Display for GridColour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Foreground => f.write_str("foreground"),
            Self::Background => f.write_str("background"),
            Self::Palette(index @ ..8) => f.write_str(COLOUR_NAMES[usize::from(index)]),
            Self::Palette(index @ ..16) => {
                write!(f, "bright_{}", COLOUR_NAMES[usize::from(index - 8)])
            }
            Self::Palette(index) => write!(f, "palette:{index}"),
            Self::Direct(rgb) => write!(f, "#{rgb:06x}"),
        }
    }
}

/// Describes an appearance, as in `"x", fg red, bold`.
impl fmt::Display for GridCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.width {
            0 => return f.write_str("the right half of a wide character"),
            _ if self.is_blank() => f.write_str("a blank")?,
            1 => write!(f, "{:?}", self.text)?,
            _ => write!(f, "{:?}, wide", self.text)?,
        }
        for (side, colour, plain) in [("fg", self.fg, BLANK.fg), ("bg", self.bg, BLANK.bg)] {
            if colour != plain {
                write!(f, ", {side} {colour}")?;
            }
        }
        let attributes = self.attributes().into_iter();
        let mut shown = attributes.filter(|(_, is_set)| *is_set && !self.is_blank());
        shown.try_for_each(|(name, _)| write!(f, ", {name}"))
    }
}

impl fmt::Display for GridCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hidden = if self.visible { "" } else { ", hidden" };
        write!(f, "row {}, column {}{hidden}", self.row, self.column)
    }
}

impl fmt::Display for GridSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.columns, self.rows)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn look_alike(one: Value, other: Value) -> bool {
        let grid = |cells| {
            let cursor = GridCursor { row: 0, column: 0, visible: true };
            let rows = vec![serde_json::from_value(cells).unwrap()];
            Grid::new(GridSize { columns: 4, rows: 1 }, rows, cursor)
        };
        grid(one).looks_like(&grid(other))
    }

    #[test]
    fn how_a_terminal_stores_a_cell_does_not_matter() {
        for (one, other) in [
            (
                json!([]),
                json!([{ "text": "\t" }, { "text": "" }, { "fg": "red", "underline": true }]),
            ),
            (json!([{ "text": "é" }]), json!([{ "text": "e\u{301}" }])),
            (json!([{ "bg": "palette:196" }]), json!([{ "bg": "#ff0000" }])),
            (json!([{ "text": "x", "hidden": true }]), json!([])),
            (
                json!([{ "text": "x", "fg": "red", "bold": true }]),
                json!([{ "text": "x", "fg": "bright_red", "bold": true }]),
            ),
            (
                json!([{ "text": "中", "width": 2 }, { "width": 0, "bg": "red" }]),
                json!([{ "text": "中", "width": 2 }]),
            ),
        ] {
            assert!(look_alike(one.clone(), other.clone()), "{one} and {other}");
        }
    }

    #[test]
    fn whatever_can_be_seen_does_matter() {
        let plain = json!({ "text": "x", "fg": "red" });
        for (key, value) in [
            ("text", json!("y")),
            ("width", json!(2)),
            ("fg", json!("bright_red")),
            ("fg", json!("#cd0000")),
            ("bg", json!("blue")),
        ]
        .into_iter()
        .chain(BLANK.attributes().map(|(name, _)| (name, json!(true))))
        {
            let mut changed = plain.clone();
            changed[key] = value;
            assert!(!look_alike(json!([plain]), json!([changed])), "{changed}");
        }
    }
}
