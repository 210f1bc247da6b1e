//! An [`InputPiece`] of an input: some text, or one sequence. Its numbers may depend on the grid's size.

use std::sync::LazyLock;

use regex::Regex;

use crate::data::screens::GridSize;

/// These enclose a [`Relative`] number, such as `rows-1`, in the text that is split into pieces.
/// Unicode promises never to make characters of them.
pub(super) const NUMBER_START: char = '\u{fdd0}';
pub(super) const NUMBER_END: char = '\u{fdd1}';

static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = [
        r"\x1b\[(?<private>[<-?]?)(?<parameters>(?:[0-9:;]|\x{fdd0}[a-z0-9+-]+\x{fdd1})*)(?<end>[ -/]*[@-~])",
        r"(?<control>\x1b[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[ -/]+[0-~]|\x1b[0-~&&[^\[\]PX^_]]|[\p{Cc}&&[^\x1b]])",
        r"(?<text>[^\p{Cc}\x{fdd0}\x{fdd1}]+)",
        r"(?s:.)",
    ];
    Regex::new(&kinds.join("|")).expect("the pattern is valid")
});

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum InputPiece {
    Text(String),
    /// A control character, an escape sequence or a control string.
    Control(String),
    Csi(Csi),
}

/// A control sequence, such as `ESC [ ? 6 h`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Csi {
    pub(super) private: String,
    pub(super) parameters: Vec<Parameter>,
    /// The intermediate characters and the final one.
    pub(super) end: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Parameter {
    /// It is empty if it was left out.
    Literal(String),
    Relative(Relative),
}

/// The number of rows or of columns, plus an offset.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Relative(pub(super) Axis, pub(super) isize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Axis {
    Rows,
    Columns,
}

impl InputPiece {
    /// Each piece of `text`, or `None` for what is no piece, such as a sequence that is cut short.
    pub(super) fn split(text: &str) -> impl Iterator<Item = Option<Self>> {
        PIECE.captures_iter(text).map(|found| {
            let part = |name| found.name(name).map(|part| part.as_str().to_owned());
            let csi = || {
                let parameters = part("parameters")?;
                let parameters =
                    parameters.split(';').map(Parameter::parse).collect::<Option<_>>()?;
                Some(Self::Csi(Csi { private: part("private")?, parameters, end: part("end")? }))
            };
            part("text").map(Self::Text).or_else(|| part("control").map(Self::Control)).or_else(csi)
        })
    }

    /// The sequence (CUP) that moves the cursor to this cell of a grid of this size.
    pub(super) fn move_to(row: usize, column: usize, size: GridSize) -> Self {
        let place = |axis: Axis, index: usize| match axis.length(size).saturating_sub(index + 1) {
            from_end @ ..2 => Parameter::Relative(Relative(axis, -from_end.cast_signed())),
            _ => Parameter::Literal((index + 1).to_string()),
        };
        let parameters = vec![place(Axis::Rows, row), place(Axis::Columns, column)];
        Self::Csi(Csi { private: String::new(), parameters, end: "H".into() })
    }

    pub(super) fn is_move(&self) -> bool {
        matches!(self, Self::Csi(csi) if csi.private.is_empty() && csi.end == "H")
    }

    pub(super) fn text_at(&self, size: GridSize) -> String {
        self.write(str::to_owned, |Relative(axis, offset)| {
            axis.length(size).saturating_add_signed(offset).to_string()
        })
    }

    /// Writes it out, with its fixed parts passed through `literal`.
    pub(super) fn write(
        &self,
        literal: impl Fn(&str) -> String,
        relative: impl Fn(Relative) -> String,
    ) -> String {
        match self {
            Self::Text(text) | Self::Control(text) => literal(text),
            Self::Csi(Csi { private, parameters, end }) => {
                let parameters =
                    Vec::from_iter(parameters.iter().map(|parameter| match parameter {
                        Parameter::Literal(digits) => digits.clone(),
                        Parameter::Relative(number) => relative(*number),
                    }));
                [literal(&format!("\x1b[{private}")), parameters.join(";"), literal(end)].concat()
            }
        }
    }

    pub(super) fn depends_on(&self, axis: Axis) -> bool {
        let is_relative =
            |it: &Parameter| matches!(it, Parameter::Relative(number) if number.0 == axis);
        matches!(self, Self::Csi(csi) if csi.parameters.iter().any(is_relative))
    }
}

impl Csi {
    /// Whether each parameter is an order of its own, as in SGR or in setting modes.
    pub(super) fn is_list(&self) -> bool {
        matches!(self.end.as_str(), "m" | "h" | "l")
    }

    /// The orders in such a list. A colour such as `38;5;196` is one.
    pub(super) fn orders(&self) -> Vec<&[Parameter]> {
        let (mut orders, mut rest) = (Vec::new(), &self.parameters[..]);
        while !rest.is_empty() {
            let length =
                match (self.end.as_str(), rest[0].digits(), rest.get(1).map(Parameter::digits)) {
                    ("m", "38" | "48" | "58", Some("5")) => 3,
                    ("m", "38" | "48" | "58", Some("2")) => 5,
                    _ => 1,
                };
            let (order, others) = rest.split_at(length.min(rest.len()));
            orders.push(order);
            rest = others;
        }
        orders
    }
}

impl Parameter {
    fn parse(text: &str) -> Option<Self> {
        match text.strip_prefix(NUMBER_START).and_then(|text| text.strip_suffix(NUMBER_END)) {
            Some(number) => Relative::parse(number).map(Self::Relative),
            None => text.is_ascii().then(|| Self::Literal(text.into())),
        }
    }

    /// Without leading zeros, so that 0 is the same as a parameter that is left out.
    pub(super) fn digits(&self) -> &str {
        match self {
            Self::Literal(digits) => digits.trim_start_matches('0'),
            Self::Relative(Relative(axis, _)) => axis.name(),
        }
    }
}

impl Relative {
    /// Reads the likes of `rows` and `columns-1`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        [Axis::Rows, Axis::Columns].into_iter().find_map(|axis| {
            match text.strip_prefix(axis.name())? {
                "" => Some(Self(axis, 0)),
                offset if offset.starts_with(['+', '-']) => Some(Self(axis, offset.parse().ok()?)),
                _ => None,
            }
        })
    }

    /// As a script would write it, such as `columns - 1`.
    pub(super) fn as_code(self) -> String {
        match self {
            Self(axis, 0) => axis.name().into(),
            Self(axis, offset @ ..0) => format!("{} - {}", axis.name(), offset.unsigned_abs()),
            Self(axis, offset) => format!("{} + {offset}", axis.name()),
        }
    }
}

impl Axis {
    pub(super) fn name(self) -> &'static str {
        if self == Self::Rows { "rows" } else { "columns" }
    }

    pub(super) fn length(self, size: GridSize) -> usize {
        if self == Self::Rows { size.rows } else { size.columns }
    }
}
