//! What a pane shows: waiting for text, and its [`Screen`] cell by cell.

use std::time::Duration;

use rhai::plugin::*;
use rhai::{Array, Map};
use serde_json::json;

use super::pane::read_text;
use super::waits::{duration, retry};
use crate::data::{ErrorCode, Problem};
use crate::nebula::Screen;
use crate::script::call::Call;
use crate::script::errors::thrown::{Fallible, with_help_for};
use crate::script::handles::Pane;
use crate::script::json;
use crate::script::limits::WAIT_TIMEOUT;
use crate::support::difference::show;

const NEEDS_CELLS: &str =
    r#"older builds give no cells: start the case with `requires("pane.read.screen.v1");`"#;

#[export_module]
pub(super) mod functions {
    /// Waits up to 10 s until `pane.text()` contains this text, and returns the pane's whole text.
    /// Typed input can match too.
    #[rhai_fn(return_raw)]
    pub fn wait_for_text(context: NativeCallContext, pane: Pane, text: &str) -> Fallible<String> {
        await_text(&Call::of(&context), &pane, text, WAIT_TIMEOUT)
    }

    /// The same, with a time limit of its own.
    #[rhai_fn(name = "wait_for_text", return_raw)]
    pub fn wait_for_text_within(
        context: NativeCallContext,
        pane: Pane,
        text: &str,
        seconds: Dynamic,
    ) -> Fallible<String> {
        await_text(&Call::of(&context), &pane, text, duration(&seconds)?)
    }

    /// The visible rows as they are drawn. It needs the feature `pane.read.screen.v1`.
    #[rhai_fn(return_raw)]
    pub fn screen(context: NativeCallContext, pane: Pane) -> Fallible<Screen> {
        let read = pane.request(&Call::of(&context), "pane.read", json!({ "screen": true }));
        let read =
            read.map_err(|error| with_help_for(ErrorCode::InvalidParams, NEEDS_CELLS, error))?;
        let no_cells =
            || Problem::breakdown("the reply to pane.read has no `screen`").help(NEEDS_CELLS);
        Ok(Screen::read(read.get("screen").ok_or_else(no_cells)?)?)
    }

    /// The text of each row, without the blanks at its end. Rows that wrapped are not joined.
    #[rhai_fn(get = "lines", pure)]
    pub fn lines(screen: &mut Screen) -> Array {
        screen.rows.iter().map(|row| row.text().into()).collect()
    }

    /// For each row, whether its line goes on in the next.
    #[rhai_fn(get = "wrapped", pure)]
    pub fn wrapped(screen: &mut Screen) -> Array {
        screen.rows.iter().map(|row| row.is_wrapped.into()).collect()
    }

    /// The screen's width.
    #[rhai_fn(get = "columns", pure)]
    pub fn columns(screen: &mut Screen) -> i64 {
        screen.columns as i64
    }

    /// The cursor's `row` and `column`, counted from 0, and `visible`; `()` if it is cropped away.
    #[rhai_fn(get = "cursor", pure)]
    pub fn cursor(screen: &mut Screen) -> Dynamic {
        json::to_dynamic(&screen.cursor)
    }

    /// A cell, counted from 0: `text`, `width`, `fg`, `bg`, `bold`, `italic`, `underline`, `strike`,
    /// `dim` and `hidden`. The one after a wide character has no text and a width of 0.
    #[rhai_fn(pure, return_raw)]
    pub fn cell(screen: &mut Screen, row: i64, column: i64) -> Fallible<Map> {
        let find = || {
            screen.rows.get(usize::try_from(row).ok()?)?.cells.get(usize::try_from(column).ok()?)
        };
        let cell = find()
            .ok_or_else(|| outside(screen, &format!("cell at row {row}, column {column}")))?;
        let fields = [
            ("text", cell.text.clone().into()),
            ("width", i64::from(cell.width).into()),
            ("fg", cell.fg.to_string().into()),
            ("bg", cell.bg.to_string().into()),
        ];
        let attributes = cell.attributes().map(|(name, is_set)| (name, Dynamic::from(is_set)));
        Ok(fields.into_iter().chain(attributes).map(|(name, value)| (name.into(), value)).collect())
    }

    /// A screen with only these rows, for example to keep a prompt out of a snapshot file.
    #[rhai_fn(pure, return_raw)]
    pub fn crop(screen: &mut Screen, first_row: i64, rows: i64) -> Fallible<Screen> {
        let crop = || {
            let first = usize::try_from(first_row).ok()?;
            screen.crop(first..first.checked_add(usize::try_from(rows).ok()?)?)
        };
        Ok(crop().ok_or_else(|| outside(screen, &format!("{rows} rows from row {first_row}")))?)
    }
}

fn await_text(call: &Call, pane: &Pane, wanted: &str, timeout: Duration) -> Fallible<String> {
    if wanted.is_empty() {
        return Err(
            Problem::mistake("every pane shows the empty text, so this waits for nothing").into()
        );
    }
    retry(call, timeout, || {
        let text = read_text(call, pane)?;
        if text.contains(wanted) {
            return Ok(text);
        }
        let wanted = show(&wanted.into());
        let problem = Problem::wrong_answer(format!("{pane} never showed {wanted}"))
            .compared(wanted, show(&text.trim_end().into()));
        Err(problem
            .help("it looks at the bottom 120 rows, and takes a time limit in seconds")
            .into())
    })
}

fn outside(screen: &Screen, what: &str) -> Problem {
    let (rows, columns) = (screen.rows.len(), screen.columns);
    Problem::unchecked_data(format!("a screen of {rows} rows and {columns} columns has no {what}"))
        .help("rows and columns are counted from 0")
}
