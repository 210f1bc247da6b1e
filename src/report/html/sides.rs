//! [`SideBySide`]: two texts with their lines aligned, as for a snapshot that does not match.

use std::ops::Range;
use std::time::{Duration, Instant};

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline, group_diff_ops};

use crate::support::text;

/// Equal lines shown on each side of a difference: enough for a whole screen.
const CONTEXT_LINES: usize = 40;
const MAX_ROWS: usize = 1000;
const MAX_LINE_CHARS: usize = 2000;
/// After this the alignment is rough, which is better than late.
const ALIGNMENT_PATIENCE: Duration = Duration::from_millis(300);

#[derive(Serialize)]
pub(super) struct SideBySide {
    /// Their line numbers skip where equal lines are left out.
    rows: Vec<AlignedRow>,
    /// How many rows that differ are left out at the end.
    omitted: usize,
}

/// Each side is a line's number and text, unless only the other has a line there.
#[derive(Serialize)]
struct AlignedRow {
    expected: Option<(usize, String)>,
    actual: Option<(usize, String)>,
    differs: bool,
}

impl SideBySide {
    /// `None` for two single lines, which read better one above the other.
    pub(super) fn of(expected: &str, actual: &str) -> Option<Self> {
        let [expected, actual] = [expected, actual].map(|text| Vec::from_iter(text.split('\n')));
        if expected.len() == 1 && actual.len() == 1 {
            return None;
        }
        let deadline = Some(Instant::now() + ALIGNMENT_PATIENCE);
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
        Some(Self { rows, omitted })
    }
}
