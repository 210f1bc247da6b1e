//! `each`: one script, and a verdict for each of several values.

use std::time::Instant;

use rhai::plugin::*;
use rhai::{Array, FnPtr, Scope};
use serde_json::Value;

use super::verdicts::refuse_in_clean_up;
use crate::model::{CaseEvent, Problem, Verdict};
use crate::script::call::Call;
use crate::script::case_state::CaseState;
use crate::script::errors::thrown::{Fallible, contained, refuse_unused_result};
use crate::script::json;
use crate::script::judge::Judge;
use crate::script::role::Role;
use crate::support::text;

const MAX_VARIANTS: usize = 10_000;
const MAX_LABEL_CHARS: usize = 60;

#[export_module]
pub(super) mod functions {
    /// Calls the closure with each value, and gives each a verdict of its own, as `case[value]`; a
    /// map goes by its `name`. One that fails does not stop the rest. A variant has its own time
    /// limit, fields, `defer` blocks and instances.
    #[rhai_fn(return_raw)]
    pub fn each(context: NativeCallContext, name: &str, values: Array, variant: FnPtr) -> Fallible {
        let call = Call::of(&context);
        refuse_in_clean_up(&call)?;
        if values.is_empty() {
            let problem = Problem::mistake(format!(
                "`each` has no values for {name}, so nothing was checked"
            ));
            return Err(problem
                .help("if that is as it should be here, say so with `skip(\"why\")`")
                .into());
        }
        if !call.script.role.is_judged() && !matches!(call.script.role, Role::Console) {
            // Nobody asks for verdicts here, as when `generate` looks for a script's matrix.
            return values.into_iter().try_for_each(|value| {
                refuse_unused_result(
                    "the variant",
                    &variant.call_within_context(&context, (value,))?,
                )
            });
        }
        if call.script.variant_names.borrow().count() + values.len() > MAX_VARIANTS {
            let problem = Problem::mistake(format!(
                "the script is over the limit of {MAX_VARIANTS} variants"
            ));
            return Err(problem.help("check the values in a plain loop").into());
        }
        call.note_check();
        for value in values {
            run_variant(&call, name, value, &variant);
            call.deadline().check()?;
        }
        Ok(())
    }
}

fn run_variant(call: &Call, parameter: &str, value: Dynamic, variant: &FnPtr) {
    let (script, label) = (&*call.script, label(&value));
    let outer_name = call.case().name.clone();
    let name = script.variant_names.borrow_mut().take(&script.script, &outer_name, &label);
    let clock = call.settings().interrupt.deadline(call.deadline().limit());
    let mut case = CaseState::new(name.clone(), clock, call.case().has_chosen_limit);
    case.record.known_failure.clone_from(&call.case().record.known_failure);
    let variants_before = script.variants.borrow().len();
    script.cases.borrow_mut().push(case);
    script.suite.emit(&CaseEvent::Started { name, at: Instant::now() });

    let judge = Judge { engine: call.context.engine(), context: script };
    let ended = contained(|| variant.call_within_context::<Dynamic>(call.context, (value,)));
    let ended = ended.and_then(|value| {
        refuse_unused_result("the variant", &value).map_err(|mut error| {
            error.set_position(call.context.call_position());
            error
        })
    });
    let mut result = judge.close(judge.verdict(ended, &Scope::new()));
    if let Verdict::Failed(failure) = &mut result.verdict {
        failure.problem.add_evidence(&format!("with {parameter} = {label}"));
    }
    call.case().clock.extend_by(result.duration);
    call.case().record.has_variants = true;
    if let Some(result) = judge.unless_only_a_frame(result, variants_before) {
        script.variants.borrow_mut().push(result);
    }
    script.suite.emit(&CaseEvent::Resumed(outer_name));
}

fn label(value: &Dynamic) -> String {
    let text = match json::to_value(value) {
        Ok(Value::String(text)) => text,
        Ok(json) => json["name"].as_str().map_or_else(|| json.to_string(), str::to_owned),
        Err(_) => value.to_string(),
    };
    text::one_line(&text::clip(&text, MAX_LABEL_CHARS))
}
