//! What a `suite.rhai` may say: its [`Declarations`].

use std::path::PathBuf;

use rhai::Array;
use rhai::plugin::*;

use crate::script::Location;
use crate::script::problem::{Fallible, Problem};
use crate::script::session::Call;

/// A script's name, or a glob of names, and where it was written.
#[derive(Debug, Clone)]
pub(crate) struct Named {
    pub(crate) name: String,
    pub(crate) location: Option<Location>,
}

#[derive(Debug, Default)]
pub(crate) struct Declarations {
    pub(crate) order: Option<Vec<Named>>,
    pub(crate) critical: Vec<Named>,
    /// Each script with the tier that it is in.
    pub(crate) tiers: Vec<(Named, String)>,
    pub(crate) goldens: Option<PathBuf>,
}

#[export_module]
pub(super) mod functions {
    /// The order of the scripts, by name. A glob stands for those not named, sorted by name.
    #[rhai_fn(return_raw)]
    pub fn order(context: NativeCallContext, names: Array) -> Fallible {
        declare(&context, |suite, call| {
            suite
                .order
                .get_or_insert_default()
                .extend(names.iter().map(|name| named(call, &name.to_string())));
        })
    }

    /// If this script fails, the rest are skipped.
    #[rhai_fn(return_raw)]
    pub fn critical(context: NativeCallContext, name: &str) -> Fallible {
        declare(&context, |suite, call| suite.critical.push(named(call, name)))
    }

    /// Holds these scripts back until `--tier` asks for them, or a path names them.
    #[rhai_fn(return_raw)]
    pub fn tier(context: NativeCallContext, tier: &str, names: Array) -> Fallible {
        declare(&context, |suite, call| {
            suite
                .tiers
                .extend(names.iter().map(|name| (named(call, &name.to_string()), tier.to_owned())));
        })
    }

    /// The folder of the golden rules that the suite's report is checked against.
    #[rhai_fn(return_raw)]
    pub fn goldens(context: NativeCallContext, folder: &str) -> Fallible {
        declare(&context, |suite, call| suite.goldens = Some(call.path(folder)))
    }
}

fn declare(context: &NativeCallContext, add: impl FnOnce(&mut Declarations, &Call)) -> Fallible {
    let call = Call::of(context);
    let mut declarations = call.session.declarations.borrow_mut();
    let elsewhere = || {
        Problem::misuse(format!("`{}` works only in suite.rhai", context.fn_name()))
            .help("move it there")
    };
    add(declarations.as_mut().ok_or_else(elsewhere)?, &call);
    Ok(())
}

/// Points at the name itself, where the source spells it out.
fn named(call: &Call, name: &str) -> Named {
    let location = call.location().map(|at| {
        let mut lines = at.source.text.lines().enumerate().skip(at.line - 1);
        let found = lines.find_map(|(index, line)| {
            Some((index + 1, line[..line.find(&format!("\"{name}\""))?].chars().count() + 1))
        });
        let (line, column) = found.unwrap_or((at.line, at.column));
        Location { source: at.source.clone(), line, column }
    });
    Named { name: name.to_owned(), location }
}
