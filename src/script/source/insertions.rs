//! The [`Insertions`]: code that the engine adds to a script before it compiles it. The added code
//! has no line breaks, so only columns move, and they are moved back for messages.

use std::collections::BTreeMap;

use rhai::Position;

use crate::data::Problem;
use crate::script::errors::thrown::{Fallible, Thrown};

/// Rhai gives this column to everything further right too, so text put there would be misplaced.
const LAST_COLUMN: u16 = u16::MAX;

pub(super) struct Insertion {
    line: usize,
    column: usize,
    text: String,
}

impl Insertion {
    pub(super) fn before(at: Position, text: String) -> Self {
        Self { line: at.line().unwrap_or(0), column: at.position().unwrap_or(0), text }
    }

    /// Puts a statement first in the block that opens with the brace at `brace`.
    pub(super) fn in_block(brace: Position, statement: &str) -> Self {
        let at_brace = Self::before(brace, statement.into());
        Self { column: at_brace.column + 1, ..at_brace }
    }
}

/// The text that has been inserted, by the line and the column of the character after it.
#[derive(Default)]
pub(super) struct Insertions(BTreeMap<(usize, usize), String>);

impl Insertions {
    /// `text`, which comes after `lines_before` lines, with each of `new` in its place.
    pub(super) fn apply(
        &mut self,
        lines_before: usize,
        text: &str,
        new: Vec<Insertion>,
    ) -> Fallible<String> {
        for Insertion { line, column, text } in new {
            if column >= usize::from(LAST_COLUMN) {
                return Err(too_far_right(line));
            }
            self.0.entry((line, column)).or_default().push_str(&text);
        }
        let (mut whole, mut at) = (String::new(), (lines_before + 1, 1));
        for character in text.chars() {
            whole += self.0.get(&at).map_or("", String::as_str);
            whole.push(character);
            at = if character == '\n' { (at.0 + 1, 1) } else { (at.0, at.1 + 1) };
        }
        Ok(whole)
    }

    /// The column that `position` has in the file as it was written.
    pub(super) fn written_column(&self, position: Position) -> usize {
        let (line, mut column) = (position.line().unwrap_or(1), position.position().unwrap_or(1));
        for (&(_, start), text) in self.0.range((line, 0)..(line + 1, 0)) {
            if column >= start {
                column = column.saturating_sub(text.chars().count()).max(start);
            }
        }
        column
    }
}

fn too_far_right(line: usize) -> Thrown {
    let limit = format!("a check on this line starts beyond the limit of {LAST_COLUMN} columns");
    let mut error =
        Thrown::from(Problem::mistake(limit).help("put the check on a line of its own"));
    error.set_position(Position::new(line as u16, 1));
    error
}
