//! What a model for `explore` declares, and how its operations act on the app.

use rhai::plugin::*;
use rhai::{Array, FnPtr, Map};
use serde::Deserialize;

use super::random::weights_of;
use crate::data::Problem;
use crate::script::call::Call;
use crate::script::callback::Callback;
use crate::script::errors::thrown::{Fallible, Thrown, halt};
use crate::script::json;
use crate::script::walk::draft::Purpose;
use crate::script::walk::lines;
use crate::script::walk::rules::{AfterEach, ModelOperation, OperationMix, Weight};
use crate::script::walk::state::{StepHalt, WalkState};
use crate::script::weighted::{draw, weight_of};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OperationOptions {
    rule: String,
    #[serde(default)]
    needs: Vec<String>,
}

#[export_module]
pub(super) mod functions {
    /// The closure starts an app, and returns the first world: any value in which the model keeps
    /// what it knows.
    pub fn at_start(context: NativeCallContext, start: FnPtr) {
        walk(&Call::of(&context)).rules.borrow_mut().at_start =
            Some(Callback::new(&context, start));
    }

    /// Declares something that a walk may do. The closure takes the world, acts, and returns the
    /// updated world. The options are `rule` (a sentence that becomes the title of a saved case),
    /// `needs` (methods that the app must advertise) and `weight` (a number, or a closure that
    /// takes the world and returns one; the default is 1).
    #[rhai_fn(return_raw)]
    pub fn operation(
        context: NativeCallContext,
        name: &str,
        options: Map,
        body: FnPtr,
    ) -> Fallible {
        let (call, mut options) = (Call::of(&context), options);
        let weight = match options.remove("weight").unwrap_or(Dynamic::ONE).try_cast_result() {
            Ok(closure) => Weight::Varying(Callback::new(&context, closure).into()),
            Err(number) => Weight::Fixed(weight_of(&number)?),
        };
        let OperationOptions { rule, needs } = json::options(options, "an operation's options")?;
        let operations = &mut walk(&call).rules.borrow_mut().operations;
        if operations.iter().any(|known| known.name == name) {
            let problem = Problem::mistake(format!("there is already an operation `{name}`"));
            return Err(problem.help("choose another name").into());
        }
        let body = Callback::new(&context, body);
        operations.push(ModelOperation { name: name.into(), rule, needs, weight, body });
        Ok(())
    }

    /// Something that always holds. The closure takes the world after every step, and calls `check`.
    pub fn invariant(context: NativeCallContext, rule: &str, check: FnPtr) {
        let invariant =
            AfterEach::Invariant { rule: rule.into(), check: Callback::new(&context, check) };
        walk(&Call::of(&context)).rules.borrow_mut().after_each.push(invariant);
    }

    /// The closure takes the world after every step, and returns the next. These and the invariants
    /// run in the order in which they are declared.
    pub fn after_each(context: NativeCallContext, update: FnPtr) {
        let update = AfterEach::Update(Callback::new(&context, update));
        walk(&Call::of(&context)).rules.borrow_mut().after_each.push(update);
    }

    /// The closure is the last step of every walk.
    pub fn at_end(context: NativeCallContext, end: FnPtr) {
        walk(&Call::of(&context)).rules.borrow_mut().at_end = Some(Callback::new(&context, end));
    }

    /// Declares a mix, which multiplies the weights of the named operations for a whole walk. Walks
    /// use the mixes in turn.
    #[rhai_fn(return_raw)]
    pub fn favour(context: NativeCallContext, factors: Map) -> Fallible {
        let call = Call::of(&context);
        let factors =
            factors.iter().map(|(name, factor)| Ok((name.to_string(), weight_of(factor)?)));
        let mix = OperationMix {
            factors: factors.collect::<Fallible<_>>()?,
            declared_at: call.location(),
        };
        walk(&call).rules.borrow_mut().mixes.push(mix);
        Ok(())
    }

    /// If the condition is false, abandons the operation, and another is chosen.
    #[rhai_fn(return_raw)]
    pub fn only_if(context: NativeCallContext, condition: bool) -> Fallible {
        if condition { Ok(()) } else { Err(does_not_apply(walk(&Call::of(&context)))) }
    }

    /// A new variable name for the case. With the stem `"pane"`, a saved case uses `pane1`, `pane2`
    /// and so on.
    #[rhai_fn(return_raw)]
    pub fn new_name(context: NativeCallContext, stem: &str) -> Fallible<String> {
        if stem.is_empty() || !stem.chars().all(|letter| letter.is_ascii_alphabetic()) {
            let problem = Problem::mistake(format!("`{stem}` cannot be the stem of a name"));
            return Err(problem.help("use the letters a to z alone").into());
        }
        Ok(walk(&Call::of(&context)).current.borrow_mut().new_name(stem))
    }

    /// Runs code that changes the app, as the next line of the case. Returns its value, or that of
    /// the variable if it starts with `let`. If it fails, that is a finding.
    #[rhai_fn(return_raw)]
    pub fn perform(context: NativeCallContext, code: &str) -> Fallible<Dynamic> {
        run(&context, Purpose::Perform, code, None)
    }

    /// The same, but a walk calls the closure instead, which must do the same more quickly.
    #[rhai_fn(name = "perform", return_raw)]
    pub fn perform_quickly(
        context: NativeCallContext,
        code: &str,
        shortcut: FnPtr,
    ) -> Fallible<Dynamic> {
        run(&context, Purpose::Perform, code, Some(shortcut))
    }

    /// Like `perform`, for code that only reads. A saved case includes it only if later code uses
    /// its variable.
    #[rhai_fn(return_raw)]
    pub fn look(context: NativeCallContext, code: &str) -> Fallible<Dynamic> {
        run(&context, Purpose::Look, code, None)
    }

    /// The same, with a quicker closure.
    #[rhai_fn(name = "look", return_raw)]
    pub fn look_quickly(
        context: NativeCallContext,
        code: &str,
        shortcut: FnPtr,
    ) -> Fallible<Dynamic> {
        run(&context, Purpose::Look, code, Some(shortcut))
    }

    /// Runs code that checks the app. A saved case ends with the check that failed.
    #[rhai_fn(return_raw)]
    pub fn check(context: NativeCallContext, code: &str) -> Fallible {
        run(&context, Purpose::Check, code, None).map(drop)
    }
}

#[export_module]
pub(super) mod overrides {
    #[rhai_fn(return_raw)]
    pub fn pick(context: NativeCallContext, options: Array) -> Fallible<Dynamic> {
        let weights = vec![1.0; options.len()];
        pick_for_step(&Call::of(&context), options, &weights)
    }

    #[rhai_fn(name = "pick", return_raw)]
    pub fn pick_weighted(
        context: NativeCallContext,
        options: Array,
        weight: FnPtr,
    ) -> Fallible<Dynamic> {
        let weights = weights_of(&context, &options, &weight)?;
        pick_for_step(&Call::of(&context), options, &weights)
    }

    #[rhai_fn(return_raw)]
    pub fn known_failure(_reason: &str) -> Fallible {
        let problem = Problem::mistake("`known_failure` works only in a case");
        Err(problem.help("keep the walk away from the known bug with `only_if`").into())
    }
}

/// The step remembers what was picked, so that shrinking can repeat it or try something simpler.
fn pick_for_step(call: &Call, mut options: Array, weights: &[f64]) -> Fallible<Dynamic> {
    let drawn = draw(&mut call.random(), weights).ok_or_else(|| does_not_apply(walk(call)))?;
    let values = options.iter().map(json::to_value).collect::<Fallible<_>>()?;
    Ok(options.swap_remove(walk(call).current.borrow_mut().pick(values, drawn)))
}

fn walk<'a>(call: &'a Call) -> &'a WalkState {
    call.role_state()
}

fn run(
    context: &NativeCallContext,
    purpose: Purpose,
    code: &str,
    shortcut: Option<FnPtr>,
) -> Fallible<Dynamic> {
    let call = Call::of(context);
    lines::run(&call, walk(&call), purpose, code, shortcut)
}

/// Returns an error that abandons the operation. A script cannot catch it.
fn does_not_apply(walk: &WalkState) -> Thrown {
    let mut current = walk.current.borrow_mut();
    if current.has_performed || !current.is_operation() {
        let problem = Problem::mistake("only an operation that has yet to act can be given up");
        return problem.help("call `pick` and `only_if` before the first `perform`").into();
    }
    current.halt = Some(StepHalt::DoesNotApply);
    halt()
}
