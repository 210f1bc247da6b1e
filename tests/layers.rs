//! Imports point one way, as docs/architecture.md says.

use std::fs;
use std::path::Path;

/// Each top-level module, with the others that it may use.
const LAYERS: &[(&str, &[&str])] = &[
    ("support", &[]),
    ("process", &["support"]),
    ("builtin", &["support", "process"]),
    ("nebula", &["support", "process"]),
    ("provenance", &["support", "process"]),
    ("fidelity", &["support", "process", "provenance"]),
    ("script", &["support", "process", "provenance", "fidelity", "nebula"]),
    ("suite", &["support", "process", "script"]),
    ("repl", &["support", "script"]),
    ("report", &["support", "fidelity", "script", "suite"]),
];

#[test]
fn no_module_reaches_up_or_sideways() {
    let mut wrong = Vec::new();
    for (layer, allowed) in LAYERS {
        let others = LAYERS.iter().map(|(other, _)| *other).chain(["cli"]);
        let mut forbidden: Vec<_> = others
            .filter(|other| other != layer && !allowed.contains(other))
            .map(|other| format!("crate::{other}"))
            .collect();
        if *layer != "script" {
            forbidden.push("rhai::".into());
        }
        for entry in
            walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer))
        {
            let path = entry.unwrap().into_path();
            let code = fs::read_to_string(&path).unwrap_or_default();
            wrong.extend(
                forbidden
                    .iter()
                    .filter(|name| code.contains(*name))
                    .map(|name| format!("{} uses {name}", path.display())),
            );
        }
    }
    assert_eq!(wrong, [""; 0]);
}
