//! What worked with release 0.1.0 still works. README.md says where the data came from.

#![cfg(all(unix, feature = "builtin"))]

#[path = "../common/mod.rs"]
mod common;
mod flags;
mod library;
mod scripts;
mod stored;

use common::Project;

/// A copy of a project as a user of 0.1.0 has it.
fn released() -> Project {
    let project = Project::new();
    project.copy_to("tests/released/project", "");
    project
}
