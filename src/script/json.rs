//! Between script values and JSON.

use rhai::{Array, Dynamic, Map};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Number, Value};

use super::api::handle_to_value;
use super::problem::{Fallible, Problem};

/// Stays under the 128 levels that serde_json reads, with room for a report around the value.
const MAX_DEPTH: usize = 120;

pub(super) fn to_value(value: &Dynamic) -> Fallible<Value> {
    convert(value, 0)
}

fn convert(value: &Dynamic, depth: usize) -> Fallible<Value> {
    if depth > MAX_DEPTH {
        return Err(Problem::misuse(format!(
            "the value is nested deeper than the limit of {MAX_DEPTH} levels"
        ))
        .into());
    }
    if let Some(items) = value.read_lock::<Array>() {
        return items.iter().map(|item| convert(item, depth + 1)).collect();
    }
    if let Some(entries) = value.read_lock::<Map>() {
        return entries
            .iter()
            .map(|(key, item)| Ok((key.as_str(), convert(item, depth + 1)?)))
            .collect();
    }
    let scalar = if value.is_unit() {
        Some(Value::Null)
    } else if let Ok(flag) = value.as_bool() {
        Some(flag.into())
    } else if let Ok(integer) = value.as_int() {
        Some(integer.into())
    } else if let Ok(float) = value.as_float() {
        Number::from_f64(float).map(Value::Number)
    } else if value.is_string() || value.is_char() {
        Some(value.to_string().into())
    } else {
        handle_to_value(value)
    };
    scalar.ok_or_else(|| {
        let help = "use a string, a finite number, true, false, (), an array or a map";
        Problem::misuse(format!("`{value}` is not a JSON value")).help(help).into()
    })
}

pub(super) fn to_dynamic(value: &impl Serialize) -> Dynamic {
    rhai::serde::to_dynamic(value).expect("plain data with string keys converts")
}

/// Reads a script's map of options, naming `what` it is for in any error.
pub(super) fn options<T: DeserializeOwned>(map: Map, what: &str) -> Fallible<T> {
    serde_json::from_value(to_value(&map.into())?)
        .map_err(|error| Problem::misuse(format!("in {what}: {error}")).into())
}
