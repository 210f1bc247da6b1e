//! `diff` on files and folders.

use serde_json::{Value, json};

use crate::common::Project;

fn fixture(color: &str, end: usize) -> String {
    let token = json!({ "start": 0, "end": end, "text": "é", "scopes": ["source.demo"], "color": color, "fontStyle": 0 });
    let themes = json!({ "dark": { "tokens": [[], [token]], "html": "" } });
    json!({ "vsctmVersion": "1", "grammar": "demo", "grammarSourceHash": "", "source": "\né\n", "themes": themes }).to_string()
}

#[test]
fn colours_are_normalised_but_alpha_counts() {
    let project = Project::with(&[
        ("want.json", &fixture("#112233", 2)),
        ("short.json", &fixture(" #123", 2)),
        ("alpha.json", &fixture("#11223380", 2)),
    ]);
    project.run(&["diff", "want.json", "short.json"]).exits(0);
    project
        .run(&["diff", "want.json", "alpha.json"])
        .exits(1)
        .says("theme resolver")
        .says("#11223380");

    let ran = project.run(&["diff", "want.json", "alpha.json", "--json"]);
    let diff: Value = serde_json::from_str(&ran.exits(1).stdout).unwrap();
    assert_eq!(
        json!([diff["grammar"], diff["theme"], diff["line"], diff["kind"]]),
        json!(["demo", "dark", 2, "StyleMismatch"])
    );
}

#[test]
fn bad_fixtures_are_never_green() {
    let project = Project::with(&[
        ("want/a.json", &fixture("#111", 2)),
        ("utf16/a.json", &fixture("#111", 1)),
        ("cut/a.json", "{\"gram"),
        ("empty/.keep", ""),
    ]);
    project.run(&["diff", "want", "utf16"]).exits(1).says("wrong span");
    project.run(&["diff", "want", "cut"]).exits(2).says("cut/a.json");
    project.run(&["diff", "empty", "empty"]).exits(2).says("no fixtures");
}

#[test]
fn subfolders_are_compared_too() {
    let (same, other) = (&fixture("#111", 2), &fixture("#222", 2));
    let project = Project::with(&[
        ("want/a.json", same),
        ("got/a.json", same),
        ("want/deep/b.json", same),
        ("got/deep/b.json", other),
    ]);
    project.run(&["diff", "want", "got"]).exits(1).says("deep/b.json");
}
