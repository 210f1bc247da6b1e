//! Installing the pinned packages, and a cache that is damaged, read-only or old.

use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

use super::starter;
use crate::common::{Project, Ran};

/// A project that pins one tiny tarball of its own, and a cache of its own.
fn with_tarball() -> Project {
    let project = Project::with(&[
        ("vendor/package/package.json", r#"{ "name": "tm-themes", "version": "1.0.0" }"#),
        ("vendor/package/themes/plain.json", r#"{ "tokenColors": [] }"#),
        ("vendor/package/grammars/toy.json", r#"{ "scopeName": "source.toy" }"#),
        (
            "adapters/package.json",
            r#"{ "dependencies": { "tm-grammars": "file:../vendor/all.tgz", "tm-themes": "../vendor/all.tgz" } }"#,
        ),
        (
            "matrices/lib/provenance.rhai",
            r#"pin(#{ lock: "../../lock.json", themes: #{ folder: "npm:tm-themes/themes" } });"#,
        ),
    ]);
    for (folder, line) in [
        ("vendor", "tar czf all.tgz package"),
        ("adapters", "npm install --package-lock-only --offline --no-audit"),
    ] {
        Ran::of(Command::new("sh").args(["-c", line]).current_dir(project.path(folder))).exits(0);
    }
    project
}

/// Runs with the project's own cache, and with `npm` in front of the real one if there is a `bin/npm`.
fn run_cold(project: &Project, arguments: &[&str]) -> Ran {
    let path = format!("{}:{}", project.path("bin").display(), std::env::var("PATH").unwrap());
    Ran::of(
        project
            .command(arguments)
            .env("RHAIFORM_CACHE_DIR", project.path("cache"))
            .env("PATH", path),
    )
}

/// Lends the project's own cache the packages that all tests share, to save installing them.
fn share_packages(project: &Project) {
    project.run(&["verify"]).exits(0);
    let shared = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache/npm");
    fs::create_dir(project.path("cache")).unwrap();
    std::os::unix::fs::symlink(shared, project.path("cache/npm")).unwrap();
}

fn npm_then(project: &Project, afterwards: &str) {
    project.script(
        "bin/npm",
        &format!("PATH=${{PATH#*:}}; npm \"$@\" || exit; [ \"$1\" != ci ] || {{ {afterwards}; }}"),
    );
}

#[test]
fn an_install_counts_only_once_its_contents_are_checked() {
    let project = with_tarball();
    let theme = "node_modules/tm-themes/themes/plain.json";
    for damage in
        [format!(": >{theme}"), format!("echo '{{}}' >{theme}"), "rm -r node_modules".into()]
    {
        npm_then(&project, &damage);
        run_cold(&project, &["lock"]).exits(2).says("is the disk full?");
        assert!(!project.path("lock.json").exists());
    }
    project.script("bin/npm", "");
    run_cold(&project, &["lock"]).exits(2).says("cannot install");

    fs::remove_file(project.path("bin/npm")).unwrap();
    run_cold(&project, &["lock"]).exits(0);
    assert_eq!(
        project.json("lock.json")["themes"]["plain.json"],
        format!(
            "sha256:{}",
            rhaiform::provenance::sha256(project.read("vendor/package/themes/plain.json"))
        )
    );
}

#[test]
fn npm_gets_the_projects_settings_and_the_cache_never_has_them() {
    let project = with_tarball();
    project.write(".npmrc", "@one:registry=http://localhost:9/one/");
    project.write("adapters/.npmrc", "@two:registry=http://localhost:9/two/\r\n");
    npm_then(
        &project,
        &format!(
            "npm config get @one:registry @two:registry >'{0}'; ls -A >>'{0}'",
            project.path("seen").display()
        ),
    );
    run_cold(&project, &["lock"]).exits(0);
    assert!(project.read("seen").contains("/one/") && project.read("seen").contains("/two/"));
    // A kill at any moment would leave whatever is in the cache while npm runs.
    assert!(
        project.read("seen").contains("package.json") && !project.read("seen").contains(".npmrc")
    );
}

#[test]
fn a_run_works_with_an_unwritable_cache() {
    // A file in a folder's place stops even root.
    let project = starter();
    share_packages(&project);
    project.write("cache/fixtures", "");
    project.write("cache/scripts", "");
    project.write("new/json.sample", "[1]");
    project.write("new/go.sample", "a");
    project.write("new/toml.sample", "a = 1");
    run_cold(&project, &["run", "matrices", "--samples", "new"]).exits(0).says("6 of 6");

    let project = with_tarball();
    project.write("cache", "");
    run_cold(&project, &["lock"]).exits(0);
    assert_eq!(fs::read_dir(project.temp()).unwrap().count(), 0);
}

#[test]
fn a_damaged_fixture_is_replaced_without_touching_the_file_that_another_run_is_reading() {
    let project = starter();
    share_packages(&project);
    run_cold(&project, &["generate"]).exits(0).says("3 from the oracle");
    let mut entries = fs::read_dir(project.path("cache/fixtures")).unwrap();
    let entry = entries.next().unwrap().unwrap().path();
    fs::write(&entry, "damaged").unwrap();

    let being_read = File::open(&entry).unwrap();
    run_cold(&project, &["generate"]).exits(0).says("1 from the oracle");
    run_cold(&project, &["generate"]).exits(0).says("0 from the oracle");
    assert_eq!(std::io::read_to_string(being_read).unwrap(), "damaged");
}

#[test]
fn prune_removes_only_its_own_entries_that_have_not_been_used() {
    let project = with_tarball();
    let long_ago = SystemTime::now() - Duration::from_secs(40 * 24 * 60 * 60);
    let age = |path: std::path::PathBuf| File::open(path).unwrap().set_modified(long_ago).unwrap();
    run_cold(&project, &["lock"]).exits(0);
    let packages = fs::read_dir(project.path("cache/npm")).unwrap().next().unwrap().unwrap().path();
    age(packages.join(".rhaiform-complete"));
    age(project.write(&format!("cache/fixtures/go-{}", "0".repeat(32)), ""));
    age(project.write("cache/fixtures/my notes", ""));
    run_cold(&project, &["verify"]).exits(0);

    run_cold(&project, &["prune"]).exits(0).says("1 removed").says("1 kept");
    run_cold(&project, &["prune", "--days", "0"]).exits(0).says("1 removed").says("0 kept");
    assert!(!packages.exists() && project.path("cache/fixtures/my notes").exists());
}
