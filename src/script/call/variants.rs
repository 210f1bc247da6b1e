//! How a [`Call`] of `each` runs one variant inside its case.

use std::time::Instant;

use rhai::{Dynamic, FnPtr, Scope};
use serde_json::Value;

use super::native::Call;
use crate::data::{CaseEvent, Verdict};
use crate::script::case_state::CaseState;
use crate::script::errors::thrown::{catch_panic, refuse_unused_result};
use crate::script::json;
use crate::support::text;

const MAX_LABEL_CHARS: usize = 60;

impl Call<'_> {
    /// How many variants the script has begun.
    pub(in crate::script) fn variant_count(&self) -> usize {
        self.script.variant_names.borrow().count()
    }

    /// Calls `variant` with `value`, as a case of its own.
    pub(in crate::script) fn run_variant(&self, parameter: &str, value: Dynamic, variant: &FnPtr) {
        let (script, label) = (&*self.script, label(&value));
        let outer_name = self.case().name.clone();
        let name = script.variant_names.borrow_mut().take(&script.script, &outer_name, &label);
        let clock = self.settings().interrupt.deadline(self.deadline().limit());
        let mut case = CaseState::new(name.clone(), clock, self.case().has_chosen_limit);
        case.record.known_failure.clone_from(&self.case().record.known_failure);
        let variants_before = script.variants.borrow().len();
        script.cases.borrow_mut().push(case);
        script.suite.emit(&CaseEvent::Started { name, at: Instant::now() });

        let judge = self.judge();
        let ended = catch_panic(|| variant.call_within_context::<Dynamic>(self.context, (value,)));
        let ended = ended.and_then(|value| {
            refuse_unused_result("the variant", &value).map_err(|mut error| {
                error.set_position(self.context.call_position());
                error
            })
        });
        let mut result = judge.close(judge.verdict(ended, &Scope::new()));
        if let Verdict::Failed(failure) = &mut result.verdict {
            failure.problem.add_evidence(&format!("with {parameter} = {label}"));
        }
        self.case().clock.extend_by(result.duration);
        self.case().record.has_variants = true;
        if let Some(result) = judge.announce_unless_redundant(result, variants_before) {
            script.variants.borrow_mut().push(result);
        }
        script.suite.emit(&CaseEvent::Resumed(outer_name));
    }
}

fn label(value: &Dynamic) -> String {
    let text = match json::to_value(value) {
        Ok(Value::String(text)) => text,
        Ok(json) => json["name"].as_str().map_or_else(|| json.to_string(), str::to_owned),
        Err(_) => value.to_string(),
    };
    text::one_line(&text::clip(&text, MAX_LABEL_CHARS))
}
