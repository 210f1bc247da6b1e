//! JSON, files, regular expressions and the environment.
//!
//! It also displaces those of Rhai's own functions that swallow a closure's failure, or that run
//! away inside one call, where no limit is checked.

use regex::Regex;
use rhai::plugin::*;
use rhai::{Array, FnPtr, Map};

use crate::script::host::{MAX_ITEMS, MAX_STRING_BYTES};
use crate::script::json;
use crate::script::problem::{Fallible, Problem, Thrown};
use crate::script::session::Call;
use crate::support::{files, secrets, text};

#[export_module]
pub(super) mod functions {
    /// The value as valid JSON on one line. `()` is `null`.
    #[rhai_fn(return_raw)]
    pub fn to_json(value: Dynamic) -> Fallible<String> {
        Ok(json::to_value(&value)?.to_string())
    }

    // Displaces Rhai's own, which can write invalid JSON.
    #[rhai_fn(name = "to_json", return_raw)]
    pub fn map_to_json(value: Map) -> Fallible<String> {
        to_json(value.into())
    }

    /// Reads any JSON value.
    #[rhai_fn(return_raw)]
    pub fn parse_json(text: &str) -> Fallible<Dynamic> {
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            let problem = Problem::new(format!("cannot parse JSON: {error}"))
                .compared("JSON", text::excerpt(text));
            problem.help("it must be one whole value, nested within the limit of 128 levels").into()
        })
    }

    /// The text of a file, without any byte-order mark and with CRLF as LF.
    #[rhai_fn(return_raw)]
    pub fn read_file(context: NativeCallContext, path: &str) -> Fallible<String> {
        Ok(files::read_text(&Call::of(&context).input(path))?)
    }

    /// The value in a JSON file.
    #[rhai_fn(return_raw)]
    pub fn read_json(context: NativeCallContext, path: &str) -> Fallible<Dynamic> {
        Ok(files::read_json(&Call::of(&context).input(path))?)
    }

    /// Replaces a file in one step, making its folder if need be.
    #[rhai_fn(return_raw)]
    pub fn write_file(context: NativeCallContext, path: &str, text: &str) -> Fallible {
        Ok(files::write(&Call::of(&context).path(path), text)?)
    }

    /// Keeps text as a file of this name in the run's artifacts folder.
    pub fn save_artifact(context: NativeCallContext, name: &str, text: &str) {
        let artifact = crate::script::Activity::Artifact { name, text: &secrets::redact(text) };
        Call::of(&context).session.emit(&artifact);
    }

    /// Whether a file or folder is there.
    pub fn path_exists(context: NativeCallContext, path: &str) -> bool {
        Call::of(&context).path(path).exists()
    }

    /// The absolute path with links resolved, so that two spellings of one path are equal.
    #[rhai_fn(return_raw)]
    pub fn real_path(context: NativeCallContext, path: &str) -> Fallible<String> {
        let path = Call::of(&context).path(path);
        Ok(path.canonicalize().map_err(crate::FileError::on("find", &path))?.display().to_string())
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

    /// An environment variable, or `()` if it is not set.
    pub fn env(name: &str) -> Dynamic {
        std::env::var(name).map_or(Dynamic::UNIT, Into::into)
    }

    /// A word of eight random letters, for markers that no earlier output can match.
    pub fn unique() -> String {
        let random = getrandom::u64().expect("the system provides random numbers");
        random.to_le_bytes().iter().map(|byte| char::from(b'a' + byte % 26)).collect()
    }

    #[rhai_fn(name = "sort", name = "sort_by", return_raw)]
    pub fn sort(context: NativeCallContext, array: &mut Array, comparer: FnPtr) -> Fallible {
        order(context, array, comparer).map(|sorted| *array = sorted)
    }

    // By insertion, since the standard sort panics when the comparer contradicts itself.
    #[rhai_fn(name = "order", name = "order_by", pure, return_raw)]
    pub fn order(
        context: NativeCallContext,
        array: &mut Array,
        comparer: FnPtr,
    ) -> Fallible<Array> {
        let mut sorted = Array::with_capacity(array.len());
        for item in array.iter() {
            let mut failure = None;
            let place = sorted.partition_point(|placed| {
                let answer = comparer.call_within_context(&context, (placed.clone(), item.clone()));
                answer.and_then(is_in_order).map_err(|error| failure = Some(error)).unwrap_or(true)
            });
            failure.map_or(Ok(()), Err)?;
            sorted.insert(place, item.clone());
        }
        Ok(sorted)
    }

    #[rhai_fn(return_raw)]
    pub fn dedup(context: NativeCallContext, array: &mut Array, same: FnPtr) -> Fallible {
        let mut kept = Array::new();
        for item in array.iter() {
            let repeats = |last: &Dynamic| {
                same.call_within_context::<bool>(&context, (last.clone(), item.clone()))
            };
            if !kept.last().map_or(Ok(false), repeats)? {
                kept.push(item.clone());
            }
        }
        *array = kept;
        Ok(())
    }

    #[rhai_fn(return_raw)]
    pub fn pad(text: &mut ImmutableString, length: i64, padding: &str) -> Fallible {
        let missing = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
        let Some(repeats) = missing.checked_div(padding.chars().count()) else {
            return Err(Problem::misuse("cannot pad with an empty string")
                .help("pad with \" \"")
                .into());
        };
        fits(repeats.saturating_mul(padding.len()))?;
        let rest = padding.chars().take(missing % padding.chars().count());
        text.make_mut().push_str(&padding.repeat(repeats));
        text.make_mut().extend(rest);
        Ok(())
    }

    #[rhai_fn(return_raw)]
    pub fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Fallible {
        fits(text.matches(old).count().saturating_mul(new.len()))?;
        *text = text.replace(old, new).into();
        Ok(())
    }

    #[rhai_fn(name = "replace", return_raw)]
    pub fn replace_char(text: &mut ImmutableString, old: char, new: &str) -> Fallible {
        replace(text, &old.to_string(), new)
    }

    #[rhai_fn(return_raw)]
    pub fn split(text: &str, delimiter: &str) -> Fallible<Array> {
        bounded(text.split(delimiter))
    }

    #[rhai_fn(return_raw)]
    pub fn to_chars(text: &str) -> Fallible<Array> {
        bounded(text.chars())
    }
}

/// Reads a comparer's answer as Rhai does.
fn is_in_order(answer: Dynamic) -> Fallible<bool> {
    answer.as_int().map(|sign| sign <= 0).or_else(|_| answer.as_bool()).map_err(|kind| {
        let problem =
            Problem::misuse(format!("the closure that compares two items returned {kind}"));
        problem.help("return a whole number, above 0 if the second item comes first").into()
    })
}

fn fits(string_bytes: usize) -> Fallible {
    if string_bytes > MAX_STRING_BYTES { Err(too_large("string")) } else { Ok(()) }
}

fn bounded(items: impl Iterator<Item = impl Into<Dynamic>>) -> Fallible<Array> {
    let array: Array = items.take(MAX_ITEMS + 1).map(Into::into).collect();
    if array.len() > MAX_ITEMS { Err(too_large("array")) } else { Ok(array) }
}

fn too_large(what: &str) -> Thrown {
    EvalAltResult::ErrorDataTooLarge(what.into(), Position::NONE).into()
}

pub(super) fn regex(pattern: &str) -> Fallible<Regex> {
    Regex::new(pattern).map_err(|error| {
        let help = "backslashes need no doubling in a raw string: #\"\\d+\"#";
        Problem::misuse(format!("the regular expression is not valid: {error}")).help(help).into()
    })
}
