//! What equality and order mean for JSON values, in matchers and goldens alike.

use std::cmp::Ordering;

use serde_json::Value;

/// Equality that takes `1` for `1.0`.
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
    // Pane ids need all 64 bits, which a float does not have.
    let whole = |value: &Value| value.as_number()?.as_i128();
    match whole(a).zip(whole(b)) {
        Some((a, b)) => Some(a.cmp(&b)),
        None => a.as_f64()?.partial_cmp(&b.as_f64()?),
    }
}

/// The items of an array; anything else has none.
pub(crate) fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}
