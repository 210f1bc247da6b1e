//! JSON, text, regular expressions and the environment.

use regex::Regex;
use rhai::plugin::*;
use rhai::{Array, Map};

use super::replacements::{bounded, fits};
use crate::data::Problem;
use crate::script::errors::thrown::Fallible;
use crate::script::json;
use crate::support::text;

#[export_module]
pub(super) mod functions {
    /// The value as valid JSON on one line. `()` is `null`.
    #[rhai_fn(return_raw)]
    pub fn to_json(value: Dynamic) -> Fallible<String> {
        Ok(json::to_value(&value)?.to_string())
    }

    // Replaces Rhai's own `to_json`, which can write invalid JSON.
    #[rhai_fn(name = "to_json", return_raw)]
    pub fn map_to_json(value: Map) -> Fallible<String> {
        to_json(value.into())
    }

    /// Reads any JSON value. A whole number that does not fit 64 bits is an error.
    #[rhai_fn(return_raw)]
    pub fn parse_json(text: &str) -> Fallible<Dynamic> {
        json::check_integers(text)?;
        serde_json::from_reader(crate::support::files::decoder(text.as_bytes())).map_err(|error| {
            let problem = Problem::unchecked_data(format!("cannot parse JSON: {error}"))
                .compared("JSON", text::excerpt(text));
            problem.help("it must be one whole value, nested within the limit of 128 levels").into()
        })
    }

    /// The groups of the first match of a regular expression, with the whole match at index 0;
    /// an empty array if there is no match.
    #[rhai_fn(return_raw)]
    pub fn captures(text: &str, pattern: &str) -> Fallible<Array> {
        let found = regex(pattern)?.captures(text);
        let groups = found.iter().flat_map(|found| found.iter());
        Ok(groups.map(|group| group.map_or(Dynamic::UNIT, |group| group.as_str().into())).collect())
    }

    /// Every match of a regular expression.
    #[rhai_fn(return_raw)]
    pub fn find_all(text: &str, pattern: &str) -> Fallible<Array> {
        bounded(regex(pattern)?.find_iter(text).map(|found| found.as_str()))
    }

    /// Joins the items of an array into one string, with the separator between them.
    #[rhai_fn(pure, return_raw)]
    pub fn join(items: &mut Array, separator: &str) -> Fallible<String> {
        let mut joined = String::new();
        for (index, item) in items.iter().enumerate() {
            joined += if index > 0 { separator } else { "" };
            joined += &match item.is_string() || item.is_char() {
                true => item.to_string(),
                false => json::to_value(item)?.to_string(),
            };
            fits(joined.len())?;
        }
        Ok(joined)
    }

    /// The text, repeated this many times.
    #[rhai_fn(return_raw)]
    pub fn repeat(text: &str, times: i64) -> Fallible<String> {
        let negative = |_| Problem::mistake(format!("text cannot be repeated {times} times"));
        let times = usize::try_from(times).map_err(negative)?;
        fits(text.len().saturating_mul(times)).map(|()| text.repeat(times))
    }

    /// The lines of a text, without their LF or CRLF. A line break at the end adds no line.
    #[rhai_fn(return_raw)]
    pub fn lines(text: &str) -> Fallible<Array> {
        bounded(text.lines())
    }

    /// An environment variable, or `()` if it is not set.
    pub fn env(name: &str) -> Dynamic {
        std::env::var(name).map_or(Dynamic::UNIT, Into::into)
    }

    /// A word of eight random letters, for markers that no earlier output can match.
    pub fn unique() -> String {
        let random = getrandom::u64().expect("the system provides random numbers");
        random.to_le_bytes().iter().map(|byte| char::from(b'a' + byte % 26)).collect()
    }
}

pub(super) fn regex(pattern: &str) -> Fallible<Regex> {
    Regex::new(pattern).map_err(|error| {
        let help = "backslashes need no doubling in a raw string: #\"\\d+\"#";
        Problem::mistake(format!("the regular expression is not valid: {error}")).help(help).into()
    })
}
