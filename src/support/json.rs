//! What equality and order mean for JSON values, in matchers and goldens alike.

use std::cmp::Ordering;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

static STRING_OR_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*"|-?[0-9][0-9.eE+-]*"#).expect("valid"));

/// Finds the first integer in JSON text that does not fit an `i64`. The parser would round it to a
/// float, which could then compare equal to a different number.
pub(crate) fn oversized_integer(json: &str) -> Option<&str> {
    let mut digit_runs = json.as_bytes().split(|byte| !byte.is_ascii_digit());
    digit_runs.find(|digits| digits.len() >= 19)?;
    let mut literals = STRING_OR_NUMBER.find_iter(json).map(|literal| literal.as_str());
    literals
        .find(|literal| !literal.contains(['"', '.', 'e', 'E']) && literal.parse::<i64>().is_err())
}

/// Compares two values, treating `1` and `1.0` as equal.
pub(crate) fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(_), Value::Number(_)) => order(a, b) == Some(Ordering::Equal),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        _ => a == b,
    }
}

/// The order of two numbers; `None` for anything else.
pub(crate) fn order(a: &Value, b: &Value) -> Option<Ordering> {
    difference(a, b)?.partial_cmp(&0.0)
}

/// `a - b` for two numbers, which is 0 only if they are the same number.
pub(crate) fn difference(a: &Value, b: &Value) -> Option<f64> {
    // Pane ids need all 64 bits, which a float does not have.
    let whole = |value: &Value| {
        let float = value.as_f64().filter(|float| float.fract() == 0.0 && float.abs() < 1e30);
        value.as_number()?.as_i128().or(float.map(|float| float as i128))
    };
    match whole(a).zip(whole(b)) {
        Some((a, b)) => Some((a - b) as f64),
        None => Some(a.as_f64()? - b.as_f64()?),
    }
}

/// The items of an array; anything else has none.
pub(crate) fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}
