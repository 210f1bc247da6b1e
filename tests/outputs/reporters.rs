//! The terminal, JUnit, GitHub, HTML and trace outputs agree, and users' text stays text in each.

use std::fs;

use serde_json::Value;

use crate::common::{Project, Ran};

const SUITE: &str = "tests/outputs/misbehaving";
const HOSTILE_NAME: &str = "::error::<b>&\"name";
const OUTCOMES: [(&str, &str); 6] = [
    (HOSTILE_NAME, "failed"),
    ("does_not_parse", "failed"),
    ("passes", "passed"),
    ("skips", "skipped"),
    ("throws", "failed"),
    ("waits_in_vain", "failed"),
];

fn run_misbehaving() -> (Project, Ran) {
    let project = Project::new();
    project.copy(SUITE).write(&format!("{SUITE}/{HOSTILE_NAME}.rhai"), "throw 1;");
    let mut command = project.command(&[
        "run",
        SUITE,
        "--junit",
        "out/junit.xml",
        "--html",
        "out/page.html",
        "--output",
        "out/report.json",
    ]);
    let ran = Ran::of(
        command
            .env("GITHUB_ACTIONS", "true")
            .env("GITHUB_STEP_SUMMARY", project.write("out/summary.md", "")),
    );
    ran.exits(1);
    (project, ran)
}

#[test]
fn a_log_has_a_plain_line_a_case_and_then_the_failures() {
    let (project, ran) = run_misbehaving();
    let labels: Vec<_> = ran
        .stdout
        .lines()
        .filter_map(|line| {
            ["  ok  ", "  skip", "  FAIL"].iter().position(|label| line.starts_with(label))
        })
        .collect();
    assert_eq!(
        labels.iter().map(|&label| ["passed", "skipped", "failed"][label]).collect::<Vec<_>>(),
        OUTCOMES.map(|(_, status)| status)
    );
    assert!(!ran.text().contains(['\x1b', '\x07', '\0', '\r']));
    assert!(ran.stdout.find("FAIL misbehaving/throws") > ran.stdout.find("report: "));
    ran.says("pane 1 last held").says("1 passed, 4 failed, 1 skipped");

    let coloured = |no_color| {
        Ran::of(
            project
                .command(&["run", SUITE, "--filter", "throws"])
                .env("CLICOLOR_FORCE", "1")
                .env("NO_COLOR", no_color),
        )
    };
    coloured("").says("\x1b[");
    coloured("1").lacks("\x1b[");
}

#[test]
fn junit_is_well_formed_and_has_every_outcome() {
    let (project, _) = run_misbehaving();
    let xml = project.read("out/junit.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let status = |case: roxmltree::Node| match case
        .first_element_child()
        .map(|child| child.tag_name().name())
    {
        Some("failure") => "failed",
        Some("skipped") => "skipped",
        _ => "passed",
    };
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    assert_eq!(
        cases.map(|case| (case.attribute("name").unwrap(), status(case))).collect::<Vec<_>>(),
        OUTCOMES
    );
    assert!(
        document.descendants().any(|node| node
            .text()
            .is_some_and(|text| text.contains(r"a\u{1b}[mb\u{7}\u{0}]]><&")))
    );
}

#[test]
fn github_gets_one_annotation_a_failure_and_no_command_from_a_script() {
    let (project, ran) = run_misbehaving();
    let commands: Vec<_> =
        ran.stdout.lines().filter(|line| line.trim_start().starts_with("::")).collect();
    assert_eq!(commands.len(), 4, "{commands:#?}");
    assert!(
        commands[0].starts_with(&format!("::error file={SUITE}/%3A%3Aerror%3A%3A<b>")),
        "{}",
        commands[0]
    );
    assert!(
        commands[3].starts_with(&format!("::error file={SUITE}/waits_in_vain.rhai,line=7,")),
        "{}",
        commands[3]
    );
    assert!(!ran.stdout.lines().any(|line| line.contains("##[") && !commands.contains(&line)));

    let summary = project.read("out/summary.md");
    assert!(!summary.replace("<pre>", "").replace("</pre>", "").contains(['<', '*']), "{summary}");
    let rows: Vec<_> = summary.lines().filter(|line| line.starts_with("| ")).skip(1).collect();
    assert_eq!(rows.len(), OUTCOMES.len());
    for (row, (_, status)) in rows.iter().zip(OUTCOMES) {
        assert!(row.matches('|').count() == 5 && row.contains(status), "{row}");
    }
}

#[test]
fn the_page_holds_its_data_where_no_text_can_escape() {
    let (project, _) = run_misbehaving();
    let page = project.read("out/page.html");
    assert_eq!((page.matches("<script").count(), page.matches("</script").count()), (2, 2));
    assert!(!page.contains("<img") && !page.contains("http://") && !page.contains("https://"));
    let first_screen = page.split("<main>").next().unwrap();
    let link = r##"href="#misbehaving/%3A%3Aerror%3A%3A%3Cb%3E%26%22name""##;
    for written in [link, r#"misbehaving/::error::&lt;b&gt;&amp;&quot;name"#, "misbehaving/throws"]
    {
        assert!(first_screen.contains(written), "{written}");
    }
    let data = page.split("id=\"data\">").nth(1).unwrap().split("</script>").next().unwrap();
    let cases = serde_json::from_str::<Value>(data).unwrap()[0]["cases"].take();
    for (index, (name, status)) in OUTCOMES.iter().enumerate() {
        assert_eq!([&cases[index]["name"], &cases[index]["status"]], [name, status]);
    }
}

#[test]
fn the_page_masks_a_token_that_colours_would_split() {
    let case = |printed: &str| {
        format!(
            r#"let pane = app().pane();
            pane.prompt(`clear; t={printed}; printf '%.16s\033[31m%s\033[m.\n' $t $(echo $t | cut -c17-)`);
            eventually(|| expect(pane.text()).to_match("[0-9a-f]{{32}}\\."));
            throw "see the pane";"#
        )
    };
    let token =
        r#"${read_file(app().config_dir + "/runtime.port").split(" ")[1].sub_string(0, 32)}"#;
    for (printed, is_masked) in [("0123456789abcdef0123456789abcdef", false), (token, true)] {
        let project = Project::with(&[("t.rhai", &case(printed))]);
        project.run(&["run", "t.rhai", "--html", "page.html"]).exits(1).says("see the pane");
        let page = project.read("page.html");
        assert!(page.contains(r#""screen":{"#), "{printed}");
        let masked_halves = page.matches(r#"["****************",["#).count();
        assert_eq!(masked_halves, if is_masked { 2 } else { 0 }, "{printed}");
    }
}

#[test]
fn the_trace_has_requests_processes_and_evidence_and_no_output_has_the_token() {
    let (project, ran) = run_misbehaving();
    let trace: Vec<Value> = project
        .read("out/report-artifacts/trace.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let find = |key: &str, value: &str| {
        trace.iter().find(|line| line[key] == value).unwrap_or_else(|| panic!("no {value}"))
    };
    let prompt = find("method", "pane.prompt");
    assert!(
        prompt["line"] == 2
            && prompt["case"] == "waits_in_vain"
            && prompt["reply"]["ok"] == true
            && prompt["ms"].is_f64()
    );
    assert_eq!(find("event", "process_started")["pid"], find("event", "process_exited")["pid"]);
    let evidence = find("event", "evidence");
    assert!(
        evidence["snapshot"]["windows"].is_array()
            && evidence["panes"][0]["text"].as_str().unwrap().contains("[token]")
    );
    assert!(project.read("out/report-artifacts/waits_in_vain..._port").contains("[token]"));

    let token = project.read(&format!("{SUITE}/token"));
    assert_eq!(token.len(), 32);
    ran.lacks(&token);
    for entry in walkdir::WalkDir::new(project.path("out"))
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        assert!(!fs::read_to_string(entry.path()).unwrap().contains(&token), "{entry:?}");
    }
}
