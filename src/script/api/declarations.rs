//! What a `suite.rhai` may say: its [`Declarations`].

use std::cell::{RefCell, RefMut};

use rhai::Array;
use rhai::plugin::*;

use crate::data::Problem;
use crate::script::call::Call;
use crate::script::declarations::{Declarations, Named};
use crate::script::errors::thrown::Fallible;

#[export_module]
pub(super) mod functions {
    /// The order of the scripts, by name. A glob stands for those not named, sorted by name.
    pub fn order(context: NativeCallContext, names: Array) {
        let call = Call::of(&context);
        let names = names.iter().map(|name| named(&call, &name.to_string()));
        declarations(&call).order.get_or_insert_default().extend(names);
    }

    /// If this script fails, the rest are skipped.
    pub fn critical(context: NativeCallContext, name: &str) {
        let call = Call::of(&context);
        declarations(&call).critical.push(named(&call, name));
    }

    /// These scripts run only if `--tier` asks for this tier, or if their paths are given.
    pub fn tier(context: NativeCallContext, tier: &str, names: Array) {
        let call = Call::of(&context);
        let tiered = names.iter().map(|name| (named(&call, &name.to_string()), tier.to_owned()));
        declarations(&call).tiers.extend(tiered);
    }

    /// The folder of the golden rules that the suite's report is checked against.
    pub fn goldens(context: NativeCallContext, folder: &str) {
        let call = Call::of(&context);
        declarations(&call).goldens = Some(call.path(folder));
    }

    /// Makes every warning a failure, as `--strict` does.
    pub fn strict(context: NativeCallContext) {
        declarations(&Call::of(&context)).is_strict = true;
    }

    /// Gives each case an `app()` of its own, so that `--jobs` can run them side by side.
    pub fn isolated(context: NativeCallContext) {
        declarations(&Call::of(&context)).is_isolated = true;
    }
}

/// In `suite.rhai` these would seem to apply to every case, and would apply to none.
#[export_module]
pub(super) mod overrides {
    #[rhai_fn(name = "only_on", name = "known_failure", return_raw)]
    pub fn with_text(context: NativeCallContext, _text: &str) -> Fallible {
        only_in_a_case(&context)
    }

    #[rhai_fn(name = "only_on", return_raw)]
    pub fn with_two(context: NativeCallContext, _a: &str, _b: &str) -> Fallible {
        only_in_a_case(&context)
    }

    #[rhai_fn(name = "only_on", return_raw)]
    pub fn with_three(context: NativeCallContext, _a: &str, _b: &str, _c: &str) -> Fallible {
        only_in_a_case(&context)
    }

    #[rhai_fn(name = "only_on", return_raw)]
    pub fn with_array(context: NativeCallContext, _families: Array) -> Fallible {
        only_in_a_case(&context)
    }

    #[rhai_fn(return_raw)]
    pub fn timeout(context: NativeCallContext, _seconds: Dynamic) -> Fallible {
        only_in_a_case(&context)
    }
}

fn only_in_a_case(context: &NativeCallContext) -> Fallible {
    let problem = Problem::mistake(format!("`{}` works only in a case", context.fn_name()));
    Err(problem.help("call it in each case, or in a module that they import").into())
}

fn declarations<'a>(call: &'a Call) -> RefMut<'a, Declarations> {
    call.role_state::<RefCell<Declarations>>().borrow_mut()
}

/// Points at the name itself, where the source spells it out.
fn named(call: &Call, name: &str) -> Named {
    let location = call.location().map(|at| at.find(&format!("\"{name}\"")).unwrap_or(at));
    Named { name: name.to_owned(), location }
}
