//! Puppets: programs in panes that do what a case tells them.

mod failures;
mod lifetime;
mod named;
mod terminal;

use crate::common::{Project, Ran};

/// After this, `program` is a puppet in `pane`, which is in a tab of its own.
const START: &str = "let pane = app().window().new_tab().pane(); let program = pane.puppet();";

/// Runs `code` as the only case. The run must leave no file behind, however it ends.
#[track_caller]
fn run(project: &Project, code: &str) -> Ran {
    let ran = project.case(code).0;
    assert!(project.has_no_temporary_files(), "in:\n{}", ran.text());
    ran
}

#[track_caller]
fn with_puppet(code: &str) -> Ran {
    run(&Project::new(), &format!("{START}\n{code}"))
}
