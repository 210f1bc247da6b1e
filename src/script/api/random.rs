//! Randomness that `--seed` repeats.

use std::ops::{Range, RangeInclusive};

use rhai::plugin::*;
use rhai::{Array, FnPtr};

use crate::data::Problem;
use crate::script::call::Call;
use crate::script::errors::thrown::Fallible;
use crate::script::weighted::{draw, weight_of};

#[export_module]
pub(super) mod functions {
    /// A decimal from 0 up to, but not including, 1. The same `--seed` gives a script the same numbers.
    pub fn random(context: NativeCallContext) -> f64 {
        Call::of(&context).random().f64()
    }

    /// A whole number in a range such as `0..10` or `1..=6`.
    #[rhai_fn(name = "random", return_raw)]
    pub fn random_below(context: NativeCallContext, range: Range<i64>) -> Fallible<i64> {
        match range.is_empty() {
            true => Err(empty_range(range)),
            false => Ok(Call::of(&context).random().i64(range)),
        }
    }

    #[rhai_fn(name = "random", return_raw)]
    pub fn random_within(context: NativeCallContext, range: RangeInclusive<i64>) -> Fallible<i64> {
        match range.is_empty() {
            true => Err(empty_range(range)),
            false => Ok(Call::of(&context).random().i64(range)),
        }
    }

    /// One item of the array, at random. In a model, list the simplest first, since shrinking tries
    /// the earlier ones; with nothing to pick from, the operation does not apply.
    #[rhai_fn(return_raw)]
    pub fn pick(context: NativeCallContext, options: Array) -> Fallible<Dynamic> {
        let weights = vec![1.0; options.len()];
        pick_by(&Call::of(&context), options, &weights)
    }

    /// The same, but the closure gives each item a weight. A higher weight makes an item more
    /// likely.
    #[rhai_fn(name = "pick", return_raw)]
    pub fn pick_weighted(
        context: NativeCallContext,
        options: Array,
        weight: FnPtr,
    ) -> Fallible<Dynamic> {
        let weights = weights_of(&context, &options, &weight)?;
        pick_by(&Call::of(&context), options, &weights)
    }

    /// A copy of the array in a random order.
    pub fn shuffled(context: NativeCallContext, items: Array) -> Array {
        let mut items = items;
        Call::of(&context).random().shuffle(&mut items);
        items
    }
}

pub(super) fn weights_of(
    context: &NativeCallContext,
    options: &Array,
    weight: &FnPtr,
) -> Fallible<Vec<f64>> {
    let weigh =
        |option: &Dynamic| weight_of(&weight.call_within_context(context, (option.clone(),))?);
    options.iter().map(weigh).collect()
}

fn pick_by(call: &Call, mut options: Array, weights: &[f64]) -> Fallible<Dynamic> {
    let index = draw(&mut call.random(), weights).ok_or_else(|| {
        Problem::unchecked_data("there is nothing to pick from")
            .help("the array is empty, or every weight is 0")
    })?;
    Ok(options.swap_remove(index))
}

fn empty_range(range: impl std::fmt::Debug) -> Box<EvalAltResult> {
    Problem::mistake(format!("there is no number in {range:?}"))
        .help("`1..1` leaves out its end, and `1..=1` has it")
        .into()
}
