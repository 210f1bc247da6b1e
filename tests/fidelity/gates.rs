//! Matrix runs: each gate passing and failing, and adapters that misbehave.

use std::fs;

use serde_json::json;

use super::{WRONG_ON_TOML, edited_subject, starter};
use crate::common::{Project, Ran, repository};

#[test]
fn a_new_highlighter_project_has_the_shipped_matrices_and_is_green() {
    let project = Project::new();
    project.run(&["init", "--highlighter"]).exits(0);
    assert!(
        project.path(".github/workflows/fidelity.yml").exists() && !project.path("cases").exists()
    );
    let listed = project.run(&["list"]);
    listed.exits(0).says("core").says("full").says("all").says("theme-stress");
    project.run(&["check"]).exits(0);
    project.run(&["run"]).exits(0).says("64 of 64 triples").says("subject: builtin").lacks("full");

    project.edit("matrices/core.rhai", "matrix(bundles::CORE,", "matrix([\"json\"],");
    project.run(&["run"]).exits(1).says("the core grammars without data");
}

#[test]
fn the_examples_of_the_highlighter_guide_pass() {
    let project = Project::new();
    project.copy("testdata/samples");
    for page in ["fidelity", "hunting"] {
        let text = fs::read_to_string(repository(&format!("docs/{page}.md"))).unwrap();
        let example = text.split("```rhai\n").nth(1).unwrap().split("```").next().unwrap();
        project.write(&format!("matrices/{page}.rhai"), example);
    }
    project.run(&["run", "--strict"]).exits(0).says("2 passed");
}

#[test]
fn a_mismatch_is_shown_on_its_line_with_a_command_that_shrinks_it() {
    let project = starter();
    let ran =
        project.run(&["run", "matrices", "--subject", edited_subject(&project, WRONG_ON_TOML)]);
    ran.exits(1)
        .says("4 of 6 triples; held: toml")
        .says("ScopeMismatch, which points at the tokenizer");
    ran.says("1 | # ").says("| ^\n").says("\"comment.toml\"").says("fix the subject");

    let command = ran
        .stdout
        .lines()
        .find_map(|line| line.trim().strip_prefix("shrink it: rhaiform "))
        .unwrap();
    let shrunk = project.run(&command.split(' ').collect::<Vec<_>>());
    assert_eq!(shrunk.exits(0).stdout, "#");
}

#[test]
fn minimize_finds_what_shiki_does_differently_and_says_when_nothing_differs() {
    let project =
        Project::with(&[("long.md", &("- an item\n".repeat(20) + "\na paragraph\n\n    code\n"))]);
    let ran = project.run(&["minimize", "long.md", "--grammar", "markdown", "--subject", "shiki"]);
    assert!((1..=12).contains(&ran.exits(0).stdout.len()), "{ran:?}");

    project.write("a.json", "[1]");
    let ran = project.run(&["minimize", "a.json", "--grammar", "json"]);
    assert_eq!(ran.exits(2).says("agree").stdout, "");
}

#[test]
fn a_stale_fidelity_page_fails_until_it_is_updated() {
    let project = starter();
    let page = project.read("FIDELITY.md");
    project.write("FIDELITY.md", format!("\u{feff}{}", page.replace('\n', "\r\n")));
    project.run(&["run", "matrices"]).exits(0);

    project.write("FIDELITY.md", page.replace("6 / 6", "5 / 6"));
    project.run(&["run", "matrices"]).exits(1).says("FIDELITY.md is stale").says("--update");
    project.run(&["run", "matrices", "--update"]).exits(0);
    assert_eq!(project.read("FIDELITY.md"), page);

    project
        .run(&["run", "matrices", "--update", "--subject", edited_subject(&project, WRONG_ON_TOML)])
        .exits(1);
    assert!(project.read("FIDELITY.md").contains("| toml | ❌ | ❌ | held |"));
}

#[test]
fn a_known_held_grammar_may_fail_but_may_not_pass() {
    let project = starter();
    project.write(
        "matrices/core.rhai",
        r#"let score = matrix(["json", "toml"], ["github-dark"]).committed("../testdata/golden")
            .known_held("./subject", #{ toml: "comments" }).compare(subject());
        expect(score.newly_held).to_be_empty();"#,
    );
    let run = |edit| project.run(&["run", "matrices", "--subject", edited_subject(&project, edit)]);
    run(WRONG_ON_TOML).exits(0).says("held: toml");
    run("").exits(1).says("`toml` is listed as held, but passes now");
    run("s/\"source\\./\"text./g").exits(1).says("[\"json\"]");
}

#[test]
fn other_samples_leave_the_fixtures_the_lock_and_the_page_alone() {
    let project = starter();
    for grammar in ["go", "json", "toml"] {
        project.write(&format!("corpus/{grammar}.txt"), "1\r\n");
    }
    project.write("provenance.lock.json", "not even JSON");
    project.write("FIDELITY.md", "stale");
    project.run(&["run", "matrices", "--samples", "corpus", "--update"]).exits(0).says("6 of 6");
    assert_eq!(project.read("FIDELITY.md"), "stale");

    std::fs::remove_file(project.path("corpus/go.txt")).unwrap();
    project.run(&["run", "matrices", "--samples", "corpus"]).exits(1).says("no sample for `go`");
    project.run(&["run", "matrices", "--samples", "nowhere"]).exits(2);
}

#[test]
fn html_is_compared_when_both_sides_render() {
    let project = starter();
    project.write(
        "matrices/core.rhai",
        r#"
        let score = matrix(["json"], ["nord"]).compare(subject());
        record(#{ compared: score.html_compared, not_compared: score.html_not_compared });
        expect(score.held).to_be_empty();"#,
    );
    let counts = || {
        let core = project.json("report.json")["cases"]["core"].take();
        json!([core["compared"], core["not_compared"]])
    };
    project.run(&["run", "matrices", "--oracle", "shiki", "--subject", "shiki"]).exits(0);
    assert_eq!(counts(), json!([1, 0]));
    project.run(&["run", "matrices", "--oracle", "shiki"]).exits(0);
    assert_eq!(counts(), json!([0, 1]));

    let renders = edited_subject(&project, r#"s/"tokens":/"html":"<pre>","tokens":/"#);
    project
        .run(&["run", "matrices", "--oracle", "shiki", "--subject", renders])
        .exits(1)
        .says("HTMLMismatch")
        .says("renderer");
}

#[test]
fn a_subject_that_misbehaves_fails_with_its_triple_named() {
    let project = starter();
    let answers = |themes: &str| {
        format!(
            r#"id=0; while read -r _; do id=$((id+1)); echo '{{"id":'$id',"themes":{themes}}}'; done"#
        )
    };
    for (body, evidence) in [
        ("echo out of memory >&2; exit 3".to_owned(), "out of memory"),
        ("sleep 600".to_owned(), "within"),
        ("while read -r _; do echo nonsense; done".to_owned(), "nonsense"),
        (answers(r#"{"github-dark":{"tokens":[]},"github-light":{"tokens":[]}}"#), "no tokens"),
    ] {
        project.script("subject", &body);
        let limit = if body.starts_with("sleep") { "0.2" } else { "30" };
        let ran =
            project.run(&["run", "matrices", "--subject", "./subject", "--adapter-timeout", limit]);
        ran.exits(1).says("0 of 6 triples").says("json.sample (json, github-dark)").says(evidence);
    }
    project.run(&["run", "matrices", "--subject", "shikki"]).exits(2).says("did you mean `shiki`");
}

#[test]
fn unknown_names_and_a_missing_node_are_said_plainly() {
    let project = starter();
    project.edit("matrices/core.rhai", "\"github-dark\"", "\"github-drak\"");
    project.run(&["run", "matrices"]).exits(1).says("did you mean `github-dark`");

    let mut without_node = project.command(&["run", "matrices"]);
    without_node.env("PATH", "").env("RHAIFORM_CACHE_DIR", project.path("empty-cache"));
    Ran::of(&mut without_node).exits(2).says("install Node.js");
}

#[test]
fn scripts_reach_the_comparator_and_any_highlighter() {
    let (ran, _) = Project::new().case(r##"
        let want = oracle().highlight("json", "nord", "[\"é😀\", 1]\r\n").tokens;
        expect(want[0][-2]).to_include(#{ text: "1", start: 11, end: 12 });
        expect(compare_tokens(want, subject().highlight("json", "nord", "[\"é😀\", 1]").tokens)).to_be_empty();

        let got = want;
        got[0][0].color += "80";
        got.push([]);
        expect(compare_tokens(want, got).map(|diff| [diff.line, diff.kind, diff.component]))
            .to_equal([[1, "StyleMismatch", "theme resolver"], [2, "ExtraToken", "tokenizer"]]);

        expect(compare_html("<b>", "<b>")).to_be_empty();
        expect(compare_html("<b>", "<i>")[0]).to_include(#{ kind: "HTMLMismatch", html: #{ offset: 1 } });
        let said = "";
        try { compare_tokens([[1]], []); } catch (error) { said = error.message; }
        expect(said).to_contain("expected tokens");
    "##);
    ran.exits(0);
}

#[test]
fn a_blank_sample_and_a_provenance_script_that_pins_nothing_do_not_pass_in_silence() {
    let project = Project::with(&[
        (
            "matrices/one.rhai",
            r#"expect(matrix(["go"], ["nord"]).compare(subject()).held).to_be_empty();"#,
        ),
        ("testdata/samples/go.sample", "\n \n"),
    ]);
    project.run(&["run", "matrices"]).exits(1).says("go.sample is blank");
    project.write("matrices/lib/provenance.rhai", "// To do.");
    project.run(&["run", "matrices"]).exits(1).says("does not say what is pinned");
}
