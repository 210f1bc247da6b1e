//! Between script values and JSON.

use rhai::{Array, Blob, Dynamic, Map};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Number, Value};

use super::errors::thrown::Fallible;
use super::handles::handle_to_value;
use super::limits::MAX_MEMORY_BYTES;
use crate::data::Problem;
use crate::nebula::Screen;
use crate::support::allocator::allocated;
use crate::support::files::MIB;
use crate::support::json::oversized_integer;

/// Stays under the 128 levels that serde_json reads, with room for a report around the value.
const MAX_DEPTH: usize = 120;

pub(super) fn to_value(value: &Dynamic) -> Fallible<Value> {
    convert(value, 0, allocated() + MAX_MEMORY_BYTES.cast_signed())
}

/// Shared strings are copied here, so even a small value can exceed `most_memory`.
fn convert(value: &Dynamic, depth: usize, most_memory: isize) -> Fallible<Value> {
    if allocated() > most_memory {
        let limit = MAX_MEMORY_BYTES / MIB;
        return Err(Problem::mistake(format!("the value is over the limit of {limit} MiB")).into());
    }
    if depth > MAX_DEPTH {
        return Err(Problem::mistake(format!(
            "the value is nested deeper than the limit of {MAX_DEPTH} levels"
        ))
        .into());
    }
    if let Some(items) = value.read_lock::<Array>() {
        return items.iter().map(|item| convert(item, depth + 1, most_memory)).collect();
    }
    if let Some(entries) = value.read_lock::<Map>() {
        return entries
            .iter()
            .map(|(key, item)| Ok((key.as_str(), convert(item, depth + 1, most_memory)?)))
            .collect();
    }
    if let Some(bytes) = value.read_lock::<Blob>() {
        let byte = |&byte: &u8| convert(&i64::from(byte).into(), depth + 1, most_memory);
        return bytes.iter().map(byte).collect();
    }
    if let Some(screen) = value.read_lock::<Screen>() {
        return Ok(screen.to_json());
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
        Problem::mistake(format!("`{value}` is not a JSON value")).help(help).into()
    })
}

/// Converts JSON from outside. It fails rather than round an integer that is too large for a
/// script.
pub(super) fn to_dynamic_exact(value: &Value) -> Fallible<Dynamic> {
    fn oversized(value: &Value) -> Option<&Number> {
        match value {
            Value::Number(number) => Some(number).filter(|n| n.is_u64() && !n.is_i64()),
            Value::Array(items) => items.iter().find_map(oversized),
            Value::Object(entries) => entries.values().find_map(oversized),
            _ => None,
        }
    }
    oversized(value).map_or_else(|| Ok(to_dynamic(value)), |number| Err(too_big(number).into()))
}

/// Refuses JSON text with a whole number that a script cannot hold.
pub(super) fn check_integers(json: &str) -> Fallible {
    oversized_integer(json).map_or(Ok(()), |number| Err(too_big(number).into()))
}

fn too_big(number: impl std::fmt::Display) -> Problem {
    let number = crate::support::text::excerpt(&number.to_string());
    Problem::mistake(format!("{number} is over the limit of {} for a whole number", i64::MAX))
        .help("it would lose its last digits; take it as text, with `captures`")
}

pub(super) fn to_dynamic(value: &impl Serialize) -> Dynamic {
    rhai::serde::to_dynamic(value).expect("plain data with string keys converts")
}

/// Reads a script's map of options, naming `what` it is for in any error.
pub(super) fn options<T: DeserializeOwned>(map: Map, what: &str) -> Fallible<T> {
    serde_json::from_value(to_value(&map.into())?)
        .map_err(|error| Problem::mistake(format!("in {what}: {error}")).into())
}
