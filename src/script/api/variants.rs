//! `each`: one script, and a verdict for each of several values.

use rhai::plugin::*;
use rhai::{Array, FnPtr};

use super::verdicts::refuse_in_clean_up;
use crate::data::Problem;
use crate::script::call::Call;
use crate::script::errors::thrown::{Fallible, refuse_unused_result};

const MAX_VARIANTS: usize = 10_000;

#[export_module]
pub(super) mod functions {
    /// Calls the closure once for each value. Each call is a variant with its own result, named
    /// `case[value]`; for a map, its `name` is used. A failed variant does not stop the rest. Each
    /// has its own time limit, fields, `defer` blocks and instances.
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
        if call.variant_count() + values.len() > MAX_VARIANTS {
            let problem = Problem::mistake(format!(
                "the script is over the limit of {MAX_VARIANTS} variants"
            ));
            return Err(problem.help("check the values in a plain loop").into());
        }
        call.note_check();
        for value in values {
            call.run_variant(name, value, &variant);
            call.deadline().check()?;
        }
        Ok(())
    }
}

/// `each` is a plain loop when verdicts are not needed, as when `generate` looks for a script's
/// matrix.
#[export_module]
pub(super) mod overrides {
    #[rhai_fn(return_raw)]
    pub fn each(
        context: NativeCallContext,
        _name: &str,
        values: Array,
        variant: FnPtr,
    ) -> Fallible {
        values.into_iter().try_for_each(|value| {
            refuse_unused_result("the variant", &variant.call_within_context(&context, (value,))?)
        })
    }
}
