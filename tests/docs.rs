//! The docs are true: the reference is current, and the examples run.

use std::fs;

use crate::common::{Project, repository};

#[test]
fn the_reference_page_is_current() {
    let made = Project::new().run(&["docs"]).stdout;
    assert!(
        fs::read_to_string(repository("docs/api.md")).unwrap() == made,
        "run `cargo run -- docs > docs/api.md`"
    );
}

#[test]
fn definitions_and_completions_cover_the_api_and_the_commands() {
    let project = Project::new();
    project
        .run(&["docs", "--definitions"])
        .exits(0)
        .says("fn split(pane: Pane, direction: String) -> Pane;")
        .lacks("Fallible");
    project.write(
        "completions.bash",
        project.run(&["completions", "bash"]).exits(0).says("--update-golden").stdout.as_str(),
    );
    assert!(
        std::process::Command::new("bash")
            .arg("-n")
            .arg(project.path("completions.bash"))
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn the_help_lists_every_command_in_a_group() {
    let project = Project::new();
    // The completions are made from the commands themselves, and know nothing of the groups.
    let completions = project.run(&["completions", "fish"]).stdout;
    let top_level = completions.lines().filter(|line| line.contains("_needs_command\" -f -a "));
    let commands = top_level.filter_map(|line| line.split('"').nth(3));
    let mut commands = Vec::from_iter(commands.filter(|&name| name != "help"));

    let help = project.run(&["--help"]).exits(0).stdout.clone();
    let groups = help.split("\n\n").filter(|paragraph| paragraph.starts_with("For "));
    let lines = groups.flat_map(|group| group.lines().skip(1));
    let mut listed = Vec::from_iter(lines.filter_map(|line| line.split_whitespace().next()));
    commands.sort_unstable();
    listed.sort_unstable();
    // Each kind of hunt is listed under its own users.
    listed.dedup();
    assert!(commands.contains(&"run"), "{completions}");
    assert_eq!(listed, commands, "put each command in one of the groups in src/cli/help.rs");
}

#[test]
fn the_examples_of_the_readme_and_the_guide_pass() {
    let project = Project::new();
    project.copy("cases/lib");
    let pages = ["README.md", "docs/first-case.md", "docs/puppets.md", "docs/agents.md"]
        .map(|page| fs::read_to_string(repository(page)).unwrap())
        .concat();
    let examples: Vec<_> =
        pages.split("```rhai\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    for (index, example) in examples.iter().enumerate() {
        project.write(&format!("cases/example_{index}.rhai"), example);
    }
    assert!(examples.len() >= 5);
    project.run(&["check"]).exits(0);
    project.run(&["run", "--strict"]).exits(0).lacks("skipped");
}
