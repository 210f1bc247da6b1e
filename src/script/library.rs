//! The [`Library`] of functions, built once for a host and shared by its scripts.

use std::rc::Rc;

use rhai::Module;

use crate::model::Problem;

/// Which scripts get a module of functions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    All,
    Declarations,
    Faults,
    Models,
}

/// Later modules displace earlier ones.
pub(super) struct Library(pub(super) Vec<(Audience, Rc<Module>)>);

impl Library {
    pub(super) fn modules_for(&self, role: Audience) -> impl Iterator<Item = &Rc<Module>> {
        let open =
            self.0.iter().filter(move |(audience, _)| [Audience::All, role].contains(audience));
        open.map(|(_, module)| module)
    }

    /// The problem with calling `name` in `role`, if only another role has such a function.
    pub(super) fn out_of_place(&self, name: &str, role: Audience) -> Option<Problem> {
        let call = format!("{name}(");
        let has = |module: &Module| {
            module.gen_fn_signatures_with_mapper(Into::into).any(|known| known.starts_with(&call))
        };
        let (owner, _) = self.0.iter().find(|(_, module)| has(module))?;
        let (place, help) = match owner {
            _ if *owner == role => return None,
            Audience::All => return None,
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
