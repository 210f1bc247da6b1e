//! The [`Library`] of functions, built once for a host and shared by its scripts.

use std::rc::Rc;

use rhai::Module;

/// Which scripts get a module of functions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    All,
    Declarations,
    Faults,
}

/// Later modules displace earlier ones.
pub(super) struct Library(pub(super) Vec<(Audience, Rc<Module>)>);

impl Library {
    pub(super) fn modules_for(&self, role: Audience) -> impl Iterator<Item = &Rc<Module>> {
        let open =
            self.0.iter().filter(move |(audience, _)| [Audience::All, role].contains(audience));
        open.map(|(_, module)| module)
    }

    /// What to tell a script that calls `name` if only another role has it: where, and a next step.
    pub(super) fn reserved(&self, name: &str) -> Option<(&'static str, &'static str)> {
        let call = format!("{name}(");
        let has = |module: &Module| {
            module.gen_fn_signatures_with_mapper(Into::into).any(|known| known.starts_with(&call))
        };
        match self.0.iter().find(|(_, module)| has(module))?.0 {
            Audience::All => None,
            Audience::Declarations => Some(("suite.rhai", "move it there")),
            Audience::Faults => Some((
                "a fault",
                "faults live in a suite's faults/ folder, and `rhaiform prove` runs them",
            )),
        }
    }
}
