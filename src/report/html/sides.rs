//! [`SideBySide`] aligns the lines of two texts, such as a snapshot and the text that differs from it.

use std::ops::Range;
use std::time::{Duration, Instant};

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline, group_diff_ops};

use crate::support::text;

/// This many equal lines are shown on each side of a difference, which is enough for a whole screen.
const CONTEXT_LINES: usize = 40;
const MAX_ROWS: usize = 1000;
const MAX_LINE_CHARS: usize = 2000;
/// After this time the rest is aligned only roughly, so that long texts do not delay the report.
const DIFF_TIMEOUT: Duration = Duration::from_millis(300);

#[derive(Serialize)]
pub(super) struct SideBySide {
    /// The line numbers skip where equal lines are left out.
    rows: Vec<AlignedRow>,
    /// How many rows that differ are left out at the end.
    omitted: usize,
    /// How many lines the whole expected text has.
    expected_lines: usize,
}

/// Each side has a line's number and text. It is `None` if only the other side has a line here.
#[derive(Serialize)]
struct AlignedRow {
    expected: Option<(usize, String)>,
    actual: Option<(usize, String)>,
    differs: bool,
}

impl SideBySide {
    /// Gives `None` for two single lines, which read better one above the other.
    pub(super) fn of(expected: &str, actual: &str) -> Option<Self> {
        let [expected, actual] = [expected, actual].map(|text| Vec::from_iter(text.split('\n')));
        if expected.len() == 1 && actual.len() == 1 {
            return None;
        }
        let deadline = Some(Instant::now() + DIFF_TIMEOUT);
        let operations =
            capture_diff_slices_deadline(Algorithm::Myers, &expected, &actual, deadline);
        let line = |lines: &[&str], range: &Range<usize>, offset: usize| {
            let index = range.clone().nth(offset)?;
            Some((index + 1, text::visible(&text::clip(lines[index], MAX_LINE_CHARS))))
        };
        let (mut rows, mut omitted) = (Vec::new(), 0);
        for operation in group_diff_ops(operations, CONTEXT_LINES).concat() {
            let (tag, left, right) = operation.as_tag_tuple();
            let (height, differs) = (left.len().max(right.len()), tag != DiffTag::Equal);
            let kept = height.min(MAX_ROWS - rows.len());
            omitted += if differs { height - kept } else { 0 };
            rows.extend((0..kept).map(|offset| AlignedRow {
                expected: line(&expected, &left, offset),
                actual: line(&actual, &right, offset),
                differs,
            }));
        }
        Some(Self { rows, omitted, expected_lines: expected.len() })
    }
}
