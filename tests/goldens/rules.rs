//! Golden rules that checked nothing, and baselines that nothing could satisfy.

use crate::common::{Project, USES_APP, each};

/// A suite of one case, `a`, that records these fields, and whose `common.json` has these rules.
fn project(fields: &str, required: &str) -> Project {
    let project =
        Project::with(&[("cases/a.rhai", &format!("{USES_APP} record(#{{ {fields} }});"))]);
    project.add_goldens(required);
    project.app("nebula", "exec RUNTIME");
    project
}

const A_PASSES: &str = r#""cases.a.status": "passed""#;

#[test]
fn a_rule_about_an_empty_value_is_enforced_or_refused() {
    let rows = [
        (r#"errors: ["boom"]"#, r#""cases.a.errors": []"#),
        ("errors: #{ boom: 1 }", r#""cases.a.errors": {}"#),
        ("errors: 1", r#""cases.a.errors": []"#),
        (r#"errors: #{ late: ["boom"] }"#, r#""cases.a.errors": { "late": [] }"#),
        ("errors: [1, 2]", r#""cases.a.errors": [1]"#),
    ];
    each(&rows, |(fields, rule)| {
        let project = project(fields, rule);
        for line in ["run", "run --filter a", "compare report.json report.json"] {
            let ran = project.line(line);
            assert_ne!(ran.says("cases.a.errors").code, Some(0), "{line}: {}", ran.text());
        }
    });
}

#[test]
fn a_recorded_number_equals_its_own_baseline() {
    let project = project(
        "share: 57.0 / 116.0, all: [1, 2, 3, 5, 7].map(|n| n / 1.1e-7), most: 9223372036854775807",
        A_PASSES,
    );
    project.line("run --update-golden").exits(0);
    project.line("run").exits(0).says("builtin.json");
    project.edit("cases/a.rhai", "775807", "775806");
    project.line("run").exits(1).says("cases.a.most");
}

#[test]
fn one_baseline_satisfies_the_plain_run_and_each_tier() {
    let project = project("", A_PASSES);
    project.write(
        "cases/suite.rhai",
        r#"goldens("../golden"); tier("slow", ["b"]); tier("rare", ["c"]);"#,
    );
    project.write("cases/b.rhai", format!("{USES_APP} record(#{{ n: 1 }});"));
    project.write("cases/c.rhai", USES_APP);
    let all_pass = || {
        for line in ["run", "run --tier slow", "run --tier rare", "run --tier slow --tier rare"] {
            project.line(line).exits(0).says("builtin.json");
        }
    };
    project.line("run --tier slow --tier rare --update-golden").exits(0);
    all_pass();
    project.line("run --update-golden").exits(0);
    all_pass();

    // The update of the plain run has kept what the tier recorded.
    project.edit("cases/b.rhai", "n: 1", "n: 2");
    project.line("run --tier slow").exits(1).says("cases.b.n");
}

#[test]
fn a_rule_about_a_case_of_another_tier_waits_for_that_tier() {
    let project = project("", r#""cases.b.n": 1"#);
    project.write("cases/suite.rhai", r#"goldens("../golden"); tier("slow", ["b"]);"#);
    project.write("cases/b.rhai", format!("{USES_APP} record(#{{ n: 2 }});"));
    project.line("run").exits(0);
    project.line("run --tier slow").exits(1).says("cases.b.n");
}

#[test]
fn the_baseline_that_is_read_is_the_one_that_is_updated() {
    let rows = [
        ("run --app ./nebula --platform linux-x86_64", "linux.json", "Linux.json"),
        ("run", "builtin.json", "BUILTIN.JSON"),
    ];
    each(&rows, |(line, usual, saved_as)| {
        let project = project("n: 1", A_PASSES);
        project.line(&format!("{line} --update-golden")).exits(0);
        let golden = project.path("golden");
        std::fs::rename(golden.join(usual), golden.join(saved_as)).unwrap();

        project.edit("cases/a.rhai", "n: 1", "n: 2");
        project.line(line).exits(1).says("cases.a.n");
        project.line(&format!("{line} --update-golden")).exits(0);
        assert_eq!(golden.read_dir().unwrap().count(), 3);
        project.line(line).exits(0);
    });
}

#[test]
fn reports_that_agree_on_having_checked_nothing_do_not_pass_compare() {
    let project = project("", "");
    project.line("run").exits(0);
    project.write("cases/b.rhai", USES_APP);
    project.line("run --output two.json").exits(0);
    let rows = [
        ("report.json", r#""status": "skipped", "reason": "not here""#),
        ("two.json", r#""status": "error""#),
        ("two.json", r#""status": "failed""#),
    ];
    each(&rows, |(report, entry)| {
        project.write("edited.json", project.read(report));
        project.line("compare edited.json edited.json").exits(0);
        project.edit("edited.json", r#""status": "passed""#, entry);
        project.line("compare edited.json edited.json").exits(1);
    });
}

#[test]
fn a_script_whose_name_starts_with_anothers_has_its_own_paths() {
    each(&["a.b", "a[1]"], |name| {
        let project = project("n: 1", "");
        let script = format!("cases/{name}.rhai");
        project.write(&script, "record(#{ n: 1 });");
        project.line("run --update-golden").exits(0);
        project.line(&format!("run {script}")).exits(0);

        project.write("cases/new.rhai", "record(#{ n: 1 });");
        project.line("run cases/new.rhai --update-golden").exits(0);
        project.line("run").exits(0);
        project.edit(&script, "1", "2");
        project.line(&format!("run {script}")).exits(1).says("expected 1, found 2");
    });
}

#[test]
fn a_mismatch_of_texts_that_look_alike_shows_how_they_differ() {
    let long = "x".repeat(2000);
    let rows = [
        ("é".to_owned(), "e\u{301}".to_owned(), r"e\u{301}"),
        (format!("{long} old"), format!("{long} new"), "x new"),
    ];
    for (required, recorded, shown) in rows {
        let project =
            project(&format!(r#"text: "{recorded}""#), &format!(r#""cases.a.text": "{required}""#));
        project.line("run").exits(1).says(shown);
    }
}
