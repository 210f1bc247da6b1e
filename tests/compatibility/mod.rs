//! What users of earlier releases have still works. README.md says where the files came from.

mod flags;
mod library;
mod scripts;
mod stored;

use crate::common::Project;

/// A project with the stored files of version 1, today's cases, and the scripts that call the API.
fn version_1() -> Project {
    let project = Project::new();
    project.copy("cases").copy_to("tests/compatibility/version_1", "");
    project
        .copy_to("tests/compatibility/api", "api")
        .copy_to("tests/compatibility/faulted", "faulted");
    project.copy_to("tests/compatibility/version_1/snapshots", "api/snapshots");
    project
}
