//! The [`Library`] of functions, built once for a host and shared by its scripts.

use std::rc::Rc;

use rhai::Module;

use crate::data::Problem;

/// Which scripts get a module of functions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    All,
    Declarations,
    Faults,
    Models,
    Planning,
    Replay,
    /// Scripts whose verdicts nobody asks for.
    NoVerdicts,
}

/// A function in a later module replaces one with the same signature in an earlier module.
pub(super) struct Library(pub(super) Vec<(Audience, Rc<Module>)>);

impl Library {
    pub(super) fn modules_for(&self, audiences: &[Audience]) -> impl Iterator<Item = &Rc<Module>> {
        let open = self.0.iter().filter(|(it, _)| *it == Audience::All || audiences.contains(it));
        open.map(|(_, module)| module)
    }

    /// The problem with calling `name` with these `audiences`, if only another has such a function.
    pub(super) fn out_of_place(&self, name: &str, audiences: &[Audience]) -> Option<Problem> {
        let call = format!("{name}(");
        let has = |module: &Module| {
            module.gen_fn_signatures_with_mapper(Into::into).any(|known| known.starts_with(&call))
        };
        let (owner, _) = self.0.iter().find(|(_, module)| has(module))?;
        let (place, help) = match owner {
            _ if audiences.contains(owner) => return None,
            Audience::All | Audience::Planning | Audience::Replay | Audience::NoVerdicts => {
                return None;
            }
            Audience::Declarations => ("suite.rhai", "move it there"),
            Audience::Models => ("a model", "`rhaiform explore` runs those"),
            Audience::Faults => (
                "a fault",
                "faults live in a suite's faults/ folder, and `rhaiform prove` runs them",
            ),
        };
        Some(Problem::mistake(format!("`{name}` works only in {place}")).help(help))
    }
}
