//! How matchers compare values. `None` means that the types do not go together.

use std::mem::discriminant;

use serde_json::Value;

use crate::support::json::same;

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

/// Whether it is `()`, `false`, 0 or empty.
pub(super) fn is_nothing(value: &Value) -> bool {
    value.is_null() || *value == false || value.as_f64() == Some(0.0) || length(value) == Some(0)
}
