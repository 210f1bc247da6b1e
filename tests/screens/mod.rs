//! `hunt screens`, and the screen oracle in scripts.

mod adapters;
mod apps;
mod known_bugs;

use serde_json::Value;

use crate::common::{Project, Ran};

/// Families so small that a hunt meets all that they have within its first few inputs.
fn with_families(families: &str) -> Project {
    let module = format!("export const FAMILIES = #{{ {families} }};");
    Project::with(&[("cases/screen/lib/families.rhai", &module)])
}

/// A hunt always replays the start of its corpus, however slow the machine. So this makes sure
/// that it meets these bytes.
fn with_recording(bytes: &str) -> Project {
    let project = with_families(r#"plain: ["a"]"#);
    project.write("corpus/recording", bytes);
    project
}

/// What `--json` printed.
fn findings(ran: &Ran) -> Vec<Value> {
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
