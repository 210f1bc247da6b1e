//! Locks of two small projects: one laid out as Nuri is, and one as this project is.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use flate2::write::GzEncoder;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::error::ProvenanceError;
use super::hash::sha256;
use super::project::Provenance;
use crate::support::files;
use crate::{Deadline, process};

const LOCK: &str = "provenance.lock.json";

fn forever() -> Deadline {
    Deadline::after(Duration::MAX)
}

struct PinnedProject {
    root: TempDir,
    cache: TempDir,
    description: Value,
}

impl PinnedProject {
    fn new(mut description: Value) -> Self {
        description["lock"] = json!(format!("../{LOCK}"));
        let [root, cache] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        Self { root, cache, description }
    }

    fn path(&self, name: &str) -> PathBuf {
        match name.strip_prefix("npm:") {
            Some(name) => self.cache.path().join(name),
            None => self.root.path().join(name),
        }
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        files::write(&self.path(name), bytes).unwrap();
    }

    fn provenance(&self) -> Provenance {
        let description = serde_json::from_value(self.description.clone()).unwrap();
        Provenance::new(description, &self.path("scripts"), Some(self.cache.path())).unwrap()
    }

    fn lock(&self) -> Result<bool, ProvenanceError> {
        let cached = [("golden-all/a__a.json".into(), "sha256:0".into())].into();
        self.provenance().lock(&cached, &forever())
    }

    /// Each discrepancy as its kind and what it is about.
    fn discrepancies(&self) -> Vec<String> {
        let discrepancies = self.provenance().verify(&forever()).unwrap().discrepancies;
        let brief = |json: Value| {
            let about = json.get("name").or(json.get("section")).and_then(Value::as_str);
            [json["kind"].as_str(), about].into_iter().flatten().collect::<Vec<_>>().join(" ")
        };
        discrepancies.iter().map(|discrepancy| brief(json!(discrepancy))).collect()
    }

    fn git(&self, arguments: &str) -> String {
        let mut command = Command::new("git");
        command.current_dir(self.path("upstream")).env_remove("GIT_DIR");
        command.args("-c user.name=t -c user.email=t@t -c commit.gpgsign=false".split(' '));
        command.args(arguments.split(' '));
        let output = process::run(command, "", &forever()).unwrap();
        assert_eq!(output.code, 0, "{}", output.stderr);
        output.stdout.trim().into()
    }
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn project_with_our_layout() -> PinnedProject {
    let project = PinnedProject::new(json!({
        "artifacts": { "onig.wasm": "npm:onig/onig.wasm" },
        "grammars": { "folder": "npm:tm/grammars", "glob": "*.json" },
        "index": "npm:tm/index.js",
        "packages": "../package-lock.json",
        "samples": { "folder": "../samples" },
        "fixtures": [{ "folder": "../golden" }],
    }));
    for name in [
        "npm:onig/onig.wasm",
        "npm:tm/grammars/a.json",
        "golden/a__a.json",
        "samples/a",
        "samples/b/c",
    ] {
        project.write(name, "one\ntwo\n");
    }
    project.write("npm:tm/index.js", "  {\n    funding: [\n        name: 'x',\n    name: 'a',\n");
    project.write("package-lock.json", package_lock("sha512-a"));
    assert!(project.lock().unwrap());
    project
}

fn package_lock(integrity: &str) -> String {
    let package = json!({ "version": "1.0.0", "integrity": integrity });
    json!({ "packages": { "": {}, "node_modules/tm": package } }).to_string()
}

#[test]
fn each_change_is_reported_until_it_is_locked() {
    let project = project_with_our_layout();
    assert_eq!(project.discrepancies(), [""; 0]);
    let text = files::read_text(&project.path(LOCK)).unwrap();
    assert!(text.contains("\"node_modules/onig/onig.wasm\"") && !text.contains(".tmp"), "{text}");
    let fixtures = project.provenance().locked_fixtures().unwrap().unwrap();
    assert_eq!(Vec::from_iter(fixtures.keys()), ["golden-all/a__a.json", "golden/a__a.json"]);

    project.write("npm:onig/onig.wasm", "other");
    project.write("samples/a", "one\r\ntwo\r\n");
    fs::rename(project.path("samples/b/c"), project.path("samples/d")).unwrap();
    project.write("package-lock.json", package_lock("sha512-b"));
    project.write("golden/a__a.json", "{}");
    let expected = [
        "changed onig.wasm",
        "line_ends a",
        "missing b/c",
        "unexpected d",
        "package tm",
        "changed golden/a__a.json",
    ];
    assert_eq!(project.discrepancies(), expected);
    assert!(project.lock().unwrap());
    assert_eq!(project.discrepancies(), [""; 0]);
}

#[test]
fn locking_again_changes_no_byte() {
    let project = project_with_our_layout();
    let mut lock: Value = files::read_json(&project.path(LOCK)).unwrap();
    lock["generatedAt"] = json!("2001-01-01T00:00:00Z");
    let saved = format!("\u{feff}{lock:#}").replace('\n', "\r\n");
    project.write(LOCK, &saved);
    assert!(!project.lock().unwrap());
    assert_eq!(fs::read_to_string(project.path(LOCK)).unwrap(), saved);
}

#[test]
fn a_section_that_nothing_describes_is_reported() {
    let mut project = project_with_our_layout();
    let mut lock: Value = files::read_json(&project.path(LOCK)).unwrap();
    lock["fonts"] = json!({ "a.ttf": "sha256:0" });
    project.write(LOCK, lock.to_string());
    project.description["samples"].take();
    project.description["fixtures"].take();
    assert_eq!(
        project.discrepancies(),
        ["uncovered samples", "uncovered fixtures", "uncovered fonts"]
    );
}

#[test]
fn a_bad_lock_or_description_is_refused() {
    let mut project = project_with_our_layout();
    let refusal =
        |project: &PinnedProject| project.provenance().verify(&forever()).unwrap_err().to_string();
    project.write(LOCK, r#"{ "version": 2, "grammars": [] }"#);
    assert!(refusal(&project).contains("has version 2"));
    assert!(matches!(project.lock(), Err(ProvenanceError::UnknownVersion { .. })));
    project.write(LOCK, "<<<<<<< HEAD");
    assert!(refusal(&project).contains(LOCK));
    assert!(project.lock().unwrap());

    project.description["samples"]["glob"] = json!("*.smaple");
    assert!(project.lock().unwrap_err().to_string().contains("*.smaple"));
    project.description["artifacts"]["onig.wasm"] = json!(project.path("npm:onig/onig.wasm"));
    assert!(matches!(project.lock(), Err(ProvenanceError::BadDescription(_))));
}

#[test]
fn a_lock_in_nuris_layout_is_verified() {
    let project = PinnedProject::new(json!({
        "module": "example.org/lights",
        "submodules": { "upstream": "../upstream" },
        "artifacts": { "onig.wasm": "../wasm/onig.wasm" },
        "grammars": { "folder": "../full", "glob": "*.json.gz" },
        "bundles": [{ "core": "../core", "full": "../full" }],
        "index": "../full/index.json.gz",
    }));
    let (grammar, index) = (gzip("{}"), gzip(r#"{ "version": 1, "grammars": { "go": {} } }"#));
    project.write("full/go.json.gz", &grammar);
    project.write("core/go.json.gz", &grammar);
    project.write("full/index.json.gz", &index);
    project.write("core/index.json.gz", gzip(r#"{"version":1,"grammars":{"go":{}}}"#));
    project.write("wasm/onig.wasm", "wasm");
    project.write("upstream/file", "");
    project.git("init -q");
    project.git("remote add origin https://login:secret@example.org/up.git");
    project.git("commit -q --allow-empty -m one");
    let digest = |bytes| format!("sha256:{}", sha256(bytes));
    let lock = json!({
        "version": 1, "generatedAt": "2026-06-11T04:45:02Z", "module": "example.org/lights",
        "submodules": { "upstream": { "url": "u", "commit": project.git("rev-parse HEAD"), "ref": "r" } },
        "artifacts": { "onig.wasm": { "path": "wasm/onig.wasm", "sha256": sha256("wasm") } },
        "grammars": { "go.json.gz": digest(&grammar), "index.json.gz": digest(&index) },
    });
    project.write(LOCK, lock.to_string());
    assert_eq!(project.discrepancies(), [""; 0]);
    assert!(!project.lock().unwrap());

    project.git("commit -q --allow-empty -m two");
    assert_eq!(project.discrepancies(), ["moved_submodule upstream"]);
    project.write("core/c.json.gz", &grammar);
    project.write("core/go.json.gz", gzip("[]"));
    project.write("full/index.json.gz", gzip(r#"{ "version": 1, "grammars": { "c": {} } }"#));
    assert!(project.lock().unwrap());
    assert!(
        files::read_text(&project.path(LOCK)).unwrap().contains("\"https://example.org/up.git\"")
    );
    let expected =
        ["bundle_lacks", "bundle_differs", "not_in_index c", "only_in_index c", "not_in_index go"];
    assert_eq!(project.discrepancies(), expected);

    fs::rename(project.path("upstream"), project.path("elsewhere")).unwrap();
    assert_eq!(project.discrepancies()[0], "missing upstream");
    project.write("full/index.json.gz", gzip(vec![b' '; 17 << 20]));
    assert!(project.provenance().verify(&forever()).unwrap_err().to_string().contains("16 MiB"));
}
