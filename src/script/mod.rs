//! The Rhai [`Host`]: it runs each script in a role, with the API of that role and within limits.

mod api;
mod call;
mod callback;
mod case_state;
mod console;
mod context;
mod declarations;
mod engine;
mod errors;
mod evidence;
mod fault;
mod handles;
mod host;
mod interpreter;
mod json;
mod judge;
mod library;
mod limits;
mod weighted;

mod memory;
mod puppet_clean_up;
mod role;
mod settings;
mod source;
mod suite_state;
mod tooling;
mod trial;
mod variant_names;
mod walk;

pub(crate) use console::{Console, Entered};
pub(crate) use declarations::{Declarations, Named};
pub(crate) use engine::{is_expression, is_incomplete};
pub(crate) use host::Host;
pub(crate) use limits::STACK_BYTES;
pub(crate) use settings::{Settings, Target};
pub(crate) use tooling::{Catalog, definitions, reference_page};
pub(crate) use trial::Trial;
pub(crate) use walk::route::{Route, Violation, Walk, WalkEnd, WalkStep};
