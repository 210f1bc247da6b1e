//! The Rhai [`Host`]: limits, imports, diagnostics, the static check and the script API.

mod activity;
mod api;
mod catalog;
mod check;
mod evidence;
mod explain;
mod failure;
mod host;
mod imports;
mod interactive;
mod json;
mod planning;
mod planting;
mod problem;
mod refusals;
mod runtime;
mod session;
mod sources;
mod throwing;
mod watchdog;

pub(crate) use activity::{Activity, Exchange};
pub(crate) use api::{Declarations, Named};
pub(crate) use catalog::{Catalog, definitions, reference_page};
pub(crate) use failure::{Failure, Screen};
pub(crate) use host::{Host, Outcome, STACK_BYTES, Verdict};
pub(crate) use interactive::{Console, is_incomplete};
pub(crate) use planting::Trial;
pub(crate) use problem::Problem;
pub(crate) use runtime::Target;
pub(crate) use session::Settings;
pub(crate) use sources::{Location, Source};
