//! Replaces the Rhai functions that would hide a closure's failure or bypass a limit.
//!
//! They behave as Rhai documents, so they have no doc comments and stay out of the reference.

use rhai::plugin::*;
use rhai::{Array, Blob, FnPtr};

use crate::data::Problem;
use crate::script::call::Call;
use crate::script::errors::thrown::{Fallible, Thrown, halt};
use crate::script::limits::{MAX_ITEMS, MAX_STRING_BYTES};

#[export_module]
pub(super) mod functions {
    // The engine puts a call of this before each condition that guards a `throw`.
    #[rhai_fn(name = "__guard")]
    pub fn guard(context: NativeCallContext) {
        Call::of(&context).note_check();
    }

    // The same, where the condition guards calls of these functions, which may or may not throw.
    #[rhai_fn(name = "__guard")]
    pub fn guard_of_calls(context: NativeCallContext, functions: Array) {
        let call = Call::of(&context);
        if functions.iter().any(|name| call.always_throws(&name.to_string())) {
            call.note_check();
        }
    }

    // The engine puts this in the place of an `expect` whose matcher has work to do for its argument.
    // It calls by name, because a script may have an `expect` of its own.
    #[rhai_fn(name = "__expect", return_raw)]
    pub fn expect(context: NativeCallContext, _start: (), value: Dynamic) -> Fallible<Dynamic> {
        context.call_fn("expect", (value,))
    }

    #[rhai_fn(name = "__expect", return_raw)]
    pub fn expect_named(
        context: NativeCallContext,
        _start: (),
        value: Dynamic,
        what: Dynamic,
    ) -> Fallible<Dynamic> {
        context.call_fn("expect", (value, what))
    }

    #[rhai_fn(name = "sort", name = "sort_by", return_raw)]
    pub fn sort(context: NativeCallContext, array: &mut Array, comparer: FnPtr) -> Fallible {
        order(context, array, comparer).map(|sorted| *array = sorted)
    }

    // This is an insertion sort, because the standard sort panics on an inconsistent comparer.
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
            return Err(Problem::mistake("cannot pad with an empty string")
                .help("pad with \" \"")
                .into());
        };
        fits(repeats.saturating_mul(padding.len()))?;
        let rest = padding.chars().take(missing % padding.chars().count());
        text.make_mut().push_str(&padding.repeat(repeats));
        text.make_mut().extend(rest);
        Ok(())
    }

    #[rhai_fn(name = "pad", return_raw)]
    pub fn pad_with_char(text: &mut ImmutableString, length: i64, padding: char) -> Fallible {
        pad(text, length, &padding.to_string())
    }

    #[rhai_fn(name = "pad", return_raw)]
    pub fn pad_array(
        context: NativeCallContext,
        array: &mut Array,
        length: i64,
        item: Dynamic,
    ) -> Fallible {
        let call = Call::of(&context);
        for _ in array.len()..item_count(length)? {
            array.push(item.clone());
            if call.is_out_of_memory() {
                return Err(halt());
            }
        }
        Ok(())
    }

    #[rhai_fn(name = "pad", return_raw)]
    pub fn pad_blob(blob: &mut Blob, length: i64, byte: i64) -> Fallible {
        blob.resize(item_count(length)?.max(blob.len()), byte as u8);
        Ok(())
    }

    #[rhai_fn(name = "blob", return_raw)]
    pub fn blob_of_zeros(length: i64) -> Fallible<Blob> {
        blob(length, 0)
    }

    #[rhai_fn(return_raw)]
    pub fn blob(length: i64, byte: i64) -> Fallible<Blob> {
        Ok(vec![byte as u8; item_count(length)?])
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
            Problem::mistake(format!("the closure that compares two items returned {kind}"));
        problem.help("return a whole number, above 0 if the second item comes first").into()
    })
}

fn item_count(length: i64) -> Fallible<usize> {
    let count = usize::try_from(length).unwrap_or(0);
    if count > MAX_ITEMS { Err(too_large("array")) } else { Ok(count) }
}

pub(super) fn fits(string_bytes: usize) -> Fallible {
    if string_bytes > MAX_STRING_BYTES { Err(too_large("string")) } else { Ok(()) }
}

pub(super) fn bounded(items: impl Iterator<Item = impl Into<Dynamic>>) -> Fallible<Array> {
    let array: Array = items.take(MAX_ITEMS + 1).map(Into::into).collect();
    if array.len() > MAX_ITEMS { Err(too_large("array")) } else { Ok(array) }
}

fn too_large(what: &str) -> Thrown {
    EvalAltResult::ErrorDataTooLarge(what.into(), Position::NONE).into()
}
