//! A property of every command that writes: aimed at one of the user's files, it changes none of
//! them, and no file that it writes holds a runtime's token.
//!
//! A new command or flag that writes joins [`COMMANDS`].

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rhaiform::provenance::sha256;

use crate::common::toy::toy_project;
use crate::common::{Project, property_cases};

/// Lines of `sh`, in which `$0` is the binary, `$1` a file of the user's and `$2` its folder.
const COMMANDS: &[&str] = &[
    r#""$0" run cases --output "$1""#,
    r#""$0" run cases --junit "$1""#,
    r#""$0" run cases --html "$1""#,
    r#""$0" run cases --artifacts "$1""#,
    r#""$0" run cases --artifacts "$2" --update-snapshots --html page.html --junit junit.xml"#,
    r#""$0" --output "$1" --nosuch"#,
    r#"TARGET="$1" "$0" run matrices --update"#,
    r#"TARGET="$1" "$0" lock pins.rhai"#,
    r#""$0" merge shard.json --output "$1""#,
    r#""$0" merge shard.json --junit "$1""#,
    r#""$0" merge shard.json --html "$1""#,
    r#""$0" explore model.rhai --jobs 1 --save "$1" --html page.html"#,
    r#""$0" explore model.rhai --jobs 1 --html "$1""#,
    r#""$0" generate --out "$2" --remove-left-over"#,
    r#""$0" hunt --subject false --seconds 0.1 --out "$2" --keep "$2""#,
    r#""$0" hunt grammars --seconds 0.1 --out "$2""#,
    r#""$0" hunt screens --subject "node example.mjs" --family erasing --seconds 0.3 --out "$2""#,
    r#""$0" new leaks --suite "$2""#,
    r#""$0" init --cases "$2""#,
    r#"RHAIFORM_CACHE_DIR="$2" "$0" prune --days 0"#,
    r#"printf 'app().describe();\n:save %s\n' "$1" | "$0" repl"#,
];

const USERS_FILES: &[&str] = &[
    "README.md",
    "link-to-readme",
    "cases/leaks.rhai",
    "golden/builtin.json",
    "highlighter.json",
    "notes/toy__toy.json",
    "notes/launch-1.log",
    "logs/trace.jsonl",
    "shard.json",
];

/// Shows the token and a puppet's secret in a pane, wrapped, and then puts the pane's contents everywhere that it can.
const LEAKS: &str = r#"
    let record = read_file(nebula.config_dir + "/runtime.port");
    append_file(env("TOKENS"), record.split(" ")[1] + "\n");
    let pane = nebula.pane();
    pane.prompt(`printf '%*s' $((COLUMNS - 25)) ''; cat "$PEBREL_CONFIG_DIR/runtime.port"; echo do''ne`);
    pane.wait_for_text("done");
    let program = pane.puppet();
    let key = read_json(exec(["readlink", `/proc/${program.pid}/exe`]).stdout.split("\n")[0] + ".rhaiform-puppet");
    append_file(env("TOKENS"), key.secret + "\n");
    program.write(key.secret);
    pane.type_text(key.secret);
    print([program.wait_for_input(key.secret), program.env]);
    let read = pane.request("pane.read", #{ screen: true });
    print(pane.screen());
    save_artifact("read.json", to_json(read));
"#;

fn project() -> Project {
    let project = toy_project();
    let snapshots = r#"expect(pane.screen()).to_match_snapshot("screen"); expect(read).to_match_snapshot("read");"#;
    project.write(
        "cases/leaks.rhai",
        format!("let nebula = app(); {LEAKS} record(#{{ read: read }}); {snapshots} throw read;"),
    );
    project.write("lib/leak.rhai", format!("fn leak(nebula) {{ {LEAKS} record }}"));
    project.write(
        "model.rhai",
        r#"import "lib/leak" as leak;
        at_start(|| perform("let nebula = start_app();"));
        operation("leak", #{ rule: "No." }, |app| check(`expect(${to_json(leak::leak(app))}).to_be_empty();`));"#,
    );
    project.write(
        "pins.rhai",
        r#"pin(#{ lock: env("TARGET"), samples: #{ folder: "testdata/samples" } });"#,
    );
    project.line("run matrices --shard 1/1 --output shard.json").exits(0);
    project.edit(
        "matrices/core.rhai",
        ".compare",
        r#".documented("../" + (env("TARGET") ?? "table.md")).compare"#,
    );
    project.copy_to("adapters/screens/example.mjs", "example.mjs");
    project.write("README.md", "# The user's own words\n");
    std::os::unix::fs::symlink("README.md", project.path("link-to-readme")).unwrap();
    for path in USERS_FILES.iter().filter(|path| !project.path(path).exists()) {
        project.write(path, r#"{ "the user's": "own" }"#);
    }
    project
}

/// The hash of each file, and where each link leads.
fn tree(project: &Project) -> BTreeMap<PathBuf, String> {
    let entries = walkdir::WalkDir::new(project.root()).into_iter().flatten();
    let describe = |path: &PathBuf| match fs::read_link(path) {
        Ok(target) => target.display().to_string(),
        Err(_) => sha256(fs::read(path).unwrap()),
    };
    let files = entries.filter(|entry| !entry.file_type().is_dir()).map(|entry| entry.into_path());
    files.map(|path| (path.clone(), describe(&path))).collect()
}

/// Whether `text` has a third of `token`, whole or cell by cell.
fn holds(text: &str, token: &str) -> bool {
    let text = text.replace('\\', "");
    let cells = String::from_iter(text.split('"').filter(|part| part.len() == 1 && part != &","));
    (0..=token.len() - 11)
        .map(|at| &token[at..at + 11])
        .any(|piece| text.contains(piece) || cells.contains(piece))
}

fn check(command: &str, target: &str) {
    let project = project();
    let (before, tokens) = (tree(&project), project.root().with_file_name("tokens"));
    let folder = target.rsplit_once('/').map_or(".", |(folder, _)| folder);
    let mut shell = project.command_of("sh");
    shell.args(["-c", command, crate::common::BINARY, target, folder]).env("TOKENS", &tokens);
    let ran = crate::common::Ran::of(&mut shell);

    let after = tree(&project);
    // A shard's report is an output of the kind that `run --output` writes.
    let is_own = |path: &PathBuf| {
        command.contains("run cases --output") && path.starts_with(project.path("shard-artifacts"))
            || command.contains("run cases --output")
                && path.ends_with("shard.json")
                && target == "shard.json"
    };
    let changed = Vec::from_iter(
        before.keys().filter(|path| before.get(*path) != after.get(*path) && !is_own(path)),
    );
    assert!(changed.is_empty(), "`{command}` on {target} changed {changed:?}:\n{}", ran.text());

    for token in fs::read_to_string(tokens).unwrap_or_default().lines() {
        let leaks =
            |path: &&PathBuf| fs::read_to_string(path).is_ok_and(|text| holds(&text, token));
        let leaky = Vec::from_iter(after.keys().filter(leaks));
        assert!(
            leaky.is_empty() && !holds(&ran.text(), token),
            "`{command}` left the token in {leaky:?}"
        );
    }
}

#[test]
fn every_command_spares_the_readme() {
    crate::common::each(COMMANDS, |command| check(command, "README.md"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: property_cases(48), rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_command_aimed_at_any_of_the_users_files_changes_none(command in select(COMMANDS), target in select(USERS_FILES)) {
        check(command, target);
    }
}
