//! Says in a few lines how two values differ: what is missing, what is extra and what has changed.

use std::ops::Range;
use std::time::{Duration, Instant};

use serde_json::Value;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::json::same;
use super::text;

const MAX_SHOWN_CHARS: usize = 400;
const MAX_OUTLINE_CHARS: usize = 72;
const MAX_DIFFERENCES: usize = 12;
/// A longer run of items is shown as its first two and its last.
const MAX_ITEMS_SHOWN: usize = 4;
/// After this long, the diff settles for a rough alignment.
const DIFF_TIMEOUT: Duration = Duration::from_millis(300);

/// A value on one line. A long string keeps its end, where a terminal's newest text is.
pub(crate) fn show(value: &Value) -> String {
    match value {
        Value::Null => "()".to_owned(),
        Value::String(text) if text.chars().nth(MAX_SHOWN_CHARS).is_some() => {
            let text = text.trim_end_matches('\n');
            let kept = text.char_indices().rev().take(MAX_SHOWN_CHARS).last();
            let start = kept.map_or(0, |(start, _)| start);
            format!("{}{}", if start > 0 { "…" } else { "" }, Value::from(&text[start..]))
        }
        _ => text::clip(&value.to_string(), 2 * MAX_SHOWN_CHARS),
    }
}

/// Shows a short value in full, and describes a long one by its kind and size.
pub(crate) fn outline(value: &Value) -> String {
    match value {
        _ if show(value).chars().count() <= MAX_OUTLINE_CHARS => show(value),
        Value::Array(items) => format!("an array of {}", text::count(items.len(), "item")),
        Value::Object(entries) => format!("a map of {}", text::count(entries.len(), "key")),
        Value::String(lines) if lines.contains('\n') => {
            format!("a text of {}", text::count(lines.split('\n').count(), "line"))
        }
        other => text::clip(&other.to_string(), MAX_OUTLINE_CHARS),
    }
}

/// Describes the differences. Returns `None` for values so simple that showing both is enough.
pub(crate) fn between(expected: &Value, actual: &Value) -> Option<String> {
    let is_plain = match (expected, actual) {
        (Value::String(a), Value::String(b)) => {
            [a, b].iter().all(|text| !text.contains('\n') && text.len() <= MAX_OUTLINE_CHARS)
        }
        _ => !expected.is_array() && !expected.is_object(),
    };
    let mut found = Differences::default();
    found.of_values("", expected, actual);
    let more = found.0.len().saturating_sub(MAX_DIFFERENCES);
    found.0.truncate(MAX_DIFFERENCES);
    found.0.extend((more > 0).then(|| format!("and {}", text::count(more, "more difference"))));
    (!is_plain).then(|| found.0.join("\n"))
}

/// How a long array, or a text of many lines, differs from the expected one.
pub(crate) struct SequenceSummary {
    /// Such as "11 of 600 lines are missing".
    pub(crate) counts: String,
    /// Whether both have the same last item or line. Empty lines at the end do not count.
    pub(crate) has_expected_end: bool,
}

/// `None` unless the values are unequal sequences, of which the expected one is too long to show.
pub(crate) fn summarise(expected: &Value, actual: &Value) -> Option<SequenceSummary> {
    let (kind, wanted, found) = match (expected, actual) {
        _ if outline(expected) == show(expected) => return None,
        (Value::Array(wanted), Value::Array(found)) => {
            (Sequence::Items, wanted.clone(), found.clone())
        }
        (Value::String(wanted), Value::String(found)) if wanted.contains('\n') => {
            (Sequence::Lines, lines(wanted), lines(found))
        }
        _ => return None,
    };
    let (mut missing, mut changed, mut extra) = (0, 0, 0);
    for (old, new) in unequal_ranges(&wanted, &found) {
        let pairs = wanted[old.clone()].iter().zip(&found[new.clone()]);
        changed += pairs.filter(|(old, new)| !same(old, new)).count();
        missing += old.len().saturating_sub(new.len());
        extra += new.len().saturating_sub(old.len());
    }
    let all = kind.count(wanted.len());
    let is = |count: usize| if count == 1 { "is" } else { "are" };
    let counts = [
        (missing > 0).then(|| format!("{missing} of {all} {} missing", is(missing))),
        (changed > 0).then(|| format!("{changed} of {all} {} different", is(changed))),
        (extra > 0).then(|| format!("{} {} extra", kind.count(extra), is(extra))),
    ];
    let counts = Vec::from_iter(counts.into_iter().flatten()).join(", and ");
    let [wanted_end, found_end] = [&wanted, &found].map(|all| all.iter().rfind(|it| **it != ""));
    let has_expected_end = wanted_end.zip(found_end).is_some_and(|(a, b)| same(a, b));
    (!counts.is_empty()).then_some(SequenceSummary { counts, has_expected_end })
}

fn lines(text: &str) -> Vec<Value> {
    text.split('\n').map(Value::from).collect()
}

/// Aligns two sequences, and gives each range of `expected` that `actual` has another range for.
fn unequal_ranges(expected: &[Value], actual: &[Value]) -> Vec<(Range<usize>, Range<usize>)> {
    let [old, new] =
        [expected, actual].map(|items| items.iter().map(Value::to_string).collect::<Vec<_>>());
    let deadline = Instant::now() + DIFF_TIMEOUT;
    let operations = capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(deadline));
    let ranges = operations.iter().map(|operation| operation.as_tag_tuple());
    ranges.filter(|(tag, ..)| *tag != DiffTag::Equal).map(|(_, old, new)| (old, new)).collect()
}

#[derive(Default)]
struct Differences(Vec<String>);

/// What messages call the members of a sequence.
#[derive(Clone, Copy)]
enum Sequence {
    Items,
    Lines,
}

impl Sequence {
    fn place(self, path: &str, range: &Range<usize>) -> String {
        let inside = if path.is_empty() { String::new() } else { format!("{path}, ") };
        match (self, range.len()) {
            (Self::Items, 1) => format!("{path}[{}]", range.start),
            (Self::Items, _) => format!("{path}[{}] to [{}]", range.start, range.end - 1),
            (Self::Lines, 1) => format!("{inside}line {}", range.end),
            (Self::Lines, _) => format!("{inside}lines {} to {}", range.start + 1, range.end),
        }
    }

    fn count(self, number: usize) -> String {
        text::count(number, if matches!(self, Self::Items) { "item" } else { "line" })
    }
}

impl Differences {
    fn of_values(&mut self, path: &str, expected: &Value, actual: &Value) {
        match (expected, actual) {
            _ if same(expected, actual) => {}
            (Value::Array(expected), Value::Array(actual)) => {
                self.of_sequences(path, Sequence::Items, expected, actual)
            }
            (Value::String(expected), Value::String(actual))
                if expected.contains('\n') || actual.contains('\n') =>
            {
                self.of_sequences(path, Sequence::Lines, &lines(expected), &lines(actual));
            }
            (Value::Object(expected), Value::Object(actual)) => {
                for (key, wanted) in expected {
                    match actual.get(key) {
                        Some(found) => self.of_values(&format!("{path}.{key}"), wanted, found),
                        None => self.0.push(format!("missing {path}.{key}: {}", outline(wanted))),
                    }
                }
                let extra = actual.iter().filter(|(key, _)| !expected.contains_key(*key));
                self.0.extend(
                    extra.map(|(key, found)| format!("extra {path}.{key}: {}", outline(found))),
                );
            }
            _ => {
                let [expected, actual] = around_first_difference(expected, actual);
                let at = if path.is_empty() { String::new() } else { format!(" at {path}") };
                self.0.push(format!("changed{at}: expected {expected}, found {actual}"));
            }
        }
    }

    /// Missing items are numbered by their position in `expected`, and extra ones by that in
    /// `actual`.
    fn of_sequences(&mut self, path: &str, kind: Sequence, expected: &[Value], actual: &[Value]) {
        if expected.len() != actual.len() {
            let at = if path.is_empty() { String::new() } else { format!("at {path}: ") };
            self.0.push(format!(
                "{at}expected {}, found {}",
                kind.count(expected.len()),
                actual.len()
            ));
        }
        for (mut missing, mut extra) in unequal_ranges(expected, actual) {
            while !missing.is_empty() && !extra.is_empty() {
                let place = kind.place(path, &(missing.start..missing.start + 1));
                self.of_values(&place, &expected[missing.start], &actual[extra.start]);
                (missing.start, extra.start) = (missing.start + 1, extra.start + 1);
            }
            for (what, range, side) in [("missing", missing, expected), ("extra", extra, actual)] {
                if !range.is_empty() {
                    let (count, place) = (kind.count(range.len()), kind.place(path, &range));
                    self.0.push(format!("{what} {count}, at {place}: {}", list(&side[range])));
                }
            }
        }
    }
}

fn list(items: &[Value]) -> String {
    match items {
        [first, second, .., last] if items.len() > MAX_ITEMS_SHOWN => {
            format!("{}, {}, … {}", outline(first), outline(second), outline(last))
        }
        _ => items.iter().map(outline).collect::<Vec<_>>().join(", "),
    }
}

/// Outlines both values. For two strings, shows the part where they begin to differ.
pub(crate) fn around_first_difference(expected: &Value, actual: &Value) -> [String; 2] {
    let (Some(a), Some(b)) = (expected.as_str(), actual.as_str()) else {
        return [expected, actual].map(outline);
    };
    let common = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let skipped = common.saturating_sub(MAX_OUTLINE_CHARS / 2);
    [a, b].map(|text| {
        let rest: String = text.chars().skip(skipped).collect();
        format!(
            "{}{}",
            if skipped > 0 { "…" } else { "" },
            Value::from(text::clip(&rest, MAX_OUTLINE_CHARS))
        )
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn lost_lines_are_called_missing_and_not_changed() {
        let all = Vec::from_iter(1..=600);
        insta::assert_snapshot!(between(&json!(all), &json!(all[12..])).unwrap(), @r"
        expected 600 items, found 588
        missing 12 items, at [0] to [11]: 1, 2, … 12
        ");
    }

    #[test]
    fn long_sequences_are_summarised_by_counts() {
        let all = Vec::from_iter(1..=600);
        let summary = |actual: &[&[i32]]| {
            let summary = summarise(&json!(all), &json!(actual.concat())).unwrap();
            (summary.counts, summary.has_expected_end)
        };
        let with_gap = summary(&[&all[..300], &all[311..]]);
        assert_eq!(with_gap, ("11 of 600 items are missing".into(), true));
        assert_eq!(summary(&[&all[..599]]), ("1 of 600 items is missing".into(), false));
        let mixed = summary(&[&[0], &all[1..], &[601, 602]]).0;
        assert_eq!(mixed, "1 of 600 items is different, and 2 items are extra");
        assert!(summarise(&json!([1, 2]), &json!([1])).is_none());
    }

    #[test]
    fn texts_and_maps_say_what_is_missing_extra_or_changed() {
        let expected = json!({ "gone": 1, "text": "a\nb\nc\nd", "n": [1, 2] });
        let actual = json!({ "new": 2, "text": "a\nb \nc\nd\ne", "n": [1.0, 3] });
        insta::assert_snapshot!(between(&expected, &actual).unwrap(), @r#"
        missing .gone: 1
        at .text: expected 4 lines, found 5
        changed at .text, line 2: expected "b", found "b "
        extra 1 line, at .text, line 5: "e"
        changed at .n[1]: expected 2, found 3
        extra .new: 2
        "#);
    }
}
