//! How matchers compare values and show them. `None` means that the types do not go together.

use std::mem::discriminant;

use serde_json::Value;
use similar::TextDiff;

use crate::support::json::same;
use crate::support::text;

const MAX_SHOWN_CHARS: usize = 400;
const MAX_DIFFERENCES: usize = 12;
const MAX_DIFF_LINES: usize = 40;
/// Beyond this a line diff could take long, and nobody would read it.
const MAX_DIFFED_BYTES: usize = 200_000;

/// Anything may be compared with `()`, which is how a script asks whether a field is null.
pub(super) fn equal(a: &Value, b: &Value) -> Option<bool> {
    (discriminant(a) == discriminant(b) || a.is_null() || b.is_null()).then(|| same(a, b))
}

pub(super) fn contains(whole: &Value, part: &Value) -> Option<bool> {
    match whole {
        Value::String(text) => Some(text.contains(part.as_str()?)),
        Value::Object(entries) => Some(entries.contains_key(part.as_str()?)),
        Value::Array(items) if items.is_empty() => Some(false),
        Value::Array(items) => items.iter().filter_map(|item| equal(item, part)).max(),
        _ => None,
    }
}

pub(super) fn length(value: &Value) -> Option<usize> {
    match value {
        Value::String(text) => Some(text.chars().count()),
        Value::Array(items) => Some(items.len()),
        Value::Object(entries) => Some(entries.len()),
        _ => None,
    }
}

/// `actual` without the keys that `expected` does not mention.
pub(super) fn narrow(actual: &Value, expected: &Value) -> Value {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => expected
            .iter()
            .filter_map(|(key, wanted)| Some((key, narrow(actual.get(key)?, wanted))))
            .collect(),
        _ => actual.clone(),
    }
}

pub(super) fn kind(value: &Value) -> &'static str {
    match value {
        Value::Null => "()",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "an array",
        Value::Object(_) => "a map",
    }
}

/// A value on one line. A long string keeps its end, where a terminal's newest text is.
pub(super) fn show(value: &Value) -> String {
    match value {
        Value::Null => "()".to_owned(),
        Value::String(text) if text.chars().nth(MAX_SHOWN_CHARS).is_some() => {
            let text = text.trim_end_matches('\n');
            let start = text
                .char_indices()
                .rev()
                .take(MAX_SHOWN_CHARS)
                .last()
                .map_or(0, |(start, _)| start);
            format!("{}{}", if start > 0 { "…" } else { "" }, Value::from(&text[start..]))
        }
        _ => text::clip(&value.to_string(), 2 * MAX_SHOWN_CHARS),
    }
}

/// Where two texts or two structures differ, when that is not plain from showing both.
pub(super) fn differences(expected: &Value, actual: &Value) -> Option<String> {
    let mut lines = Vec::new();
    match (expected, actual) {
        (Value::String(expected), Value::String(actual))
            if expected.contains('\n') && expected.len() + actual.len() <= MAX_DIFFED_BYTES =>
        {
            let diff = TextDiff::from_lines(expected, actual)
                .unified_diff()
                .header("expected", "actual")
                .to_string();
            lines.extend(diff.split_terminator('\n').take(MAX_DIFF_LINES).map(text::excerpt));
        }
        (Value::Array(_), Value::Array(_)) | (Value::Object(_), Value::Object(_)) => {
            walk("", Some(expected), Some(actual), &mut lines);
        }
        _ => return None,
    }
    Some(lines.join("\n"))
}

fn walk(path: &str, expected: Option<&Value>, actual: Option<&Value>, lines: &mut Vec<String>) {
    if lines.len() >= MAX_DIFFERENCES {
        return;
    }
    match (expected, actual) {
        (Some(Value::Array(expected)), Some(Value::Array(actual))) => {
            for index in 0..expected.len().max(actual.len()) {
                walk(&format!("{path}[{index}]"), expected.get(index), actual.get(index), lines);
            }
        }
        (Some(Value::Object(expected)), Some(Value::Object(actual))) => {
            for key in
                expected.keys().chain(actual.keys().filter(|key| !expected.contains_key(*key)))
            {
                walk(&format!("{path}.{key}"), expected.get(key), actual.get(key), lines);
            }
        }
        (Some(expected), Some(actual)) if same(expected, actual) => {}
        _ => {
            let [expected, actual] =
                [expected, actual].map(|value| value.map_or("nothing".into(), show));
            lines.push(format!("at {path}: expected {expected}, found {actual}"));
        }
    }
}
