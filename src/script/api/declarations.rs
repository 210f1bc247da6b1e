//! What a `suite.rhai` may say: its [`Declarations`].

use std::cell::RefMut;

use rhai::Array;
use rhai::plugin::*;

use crate::script::call::Call;
use crate::script::declarations::{Declarations, Named};
use crate::script::role::Role;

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

    /// Holds these scripts back until `--tier` asks for them, or a path names them.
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

fn declarations<'a>(call: &'a Call) -> RefMut<'a, Declarations> {
    match &call.script.role {
        Role::Declarations(declarations) => declarations.borrow_mut(),
        _ => unreachable!("only a suite.rhai has these functions"),
    }
}

/// Points at the name itself, where the source spells it out.
fn named(call: &Call, name: &str) -> Named {
    let location = call.location().map(|at| at.find(&format!("\"{name}\"")).unwrap_or(at));
    Named { name: name.to_owned(), location }
}
