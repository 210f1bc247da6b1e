//! Requests that share a tick, the last snapshot, and notes.

use serde_json::Value;

use crate::common::{Project, Ran};

fn methods(project: &Project) -> Vec<String> {
    let trace = project.read("report-artifacts/trace.jsonl");
    let events = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    events.filter_map(|event| Some(event["method"].as_str()?.to_owned())).collect()
}

#[test]
fn requests_sent_together_are_open_at_the_same_time() {
    // The wait can end only once the request after it has been carried out.
    let (ran, _) = Project::new().case(
        r#"let pane = app().pane();
        pane.wait_for_text("bash");
        let results = together([
            [pane, "pane.wait", #{ state: "running", timeout_ms: 20000 }],
            [pane, "pane.prompt", #{ text: "sleep 60" }],
            [pane.window(), "window.focus"],
            [app(), "runtime.describe"],
        ]);
        expect(pane.state_in(results[0]).task_state).to_equal("running");
        expect(results[1].action.pane_id).to_equal(pane.id);
        expect(results[2].action.window_id).to_equal(pane.window().id);
        expect(results[3].protocol_version).to_equal(1);"#,
    );
    ran.exits(0);
}

#[test]
fn any_number_go_together_and_a_refusal_throws_after_the_rest() {
    let (ran, _) = Project::new().case(
        r#"let pane = app().pane();
        let rows = [];
        for count in 1..=100 { rows.push(1 + count % 20); }
        let reads = together(rows.map(|count| [pane, "pane.read", #{ lines: count }]));
        expect(reads.map(|read| read.returned_lines)).to_equal(rows);
        expect(together([])).to_be_empty();

        let rename = [pane.window(), "tab.rename", #{ tab_index: 0, name: "done" }];
        expect_error("invalid_params", || together([[pane, "pane.read", #{ lines: 0 }], rename]));
        expect(pane.tab().state().label).to_equal("done");"#,
    );
    ran.exits(0);
}

#[test]
fn input_sent_together_waits_for_a_held_enter() {
    let case = r#"let pane = app().pane();
        pane.wait_for_text("bash");
        pane.prompt("echo a''b");
        together([[pane, "pane.prompt", #{ text: "echo c''d" }]]);
        pane.wait_for_text("cd");"#;
    let project = Project::with(&[("t.rhai", case)]);
    Ran::of(project.command(&["run", "t.rhai"]).env("RHAIFORM_QUIRKS", "held-enter")).exits(0);
}

#[test]
fn a_malformed_request_is_refused_before_any_is_sent() {
    for request in ["1", "[app()]", r#"["pane", "pane.read"]"#, r#"[app(), "pane.read", 3]"#] {
        let project = Project::new();
        let (ran, _) = project.case(&format!(r#"together([[app(), "tab.new"], {request}]);"#));
        ran.exits(1).says("`together` cannot send");
        assert!(methods(&project).is_empty());
    }
}

#[test]
fn the_last_snapshot_follows_replies_and_costs_no_request() {
    let project = Project::new();
    let (ran, _) = project.case(
        r#"let first = app().pane_in(app().last_snapshot());
        let second = first.split("left_right");
        expect(app().pane_in(app().last_snapshot())).to_equal(second);
        expect(app().panes_in(app().last_snapshot())).to_equal([first, second]);"#,
    );
    ran.exits(0);
    assert_eq!(methods(&project), ["pane.split"]);
}

#[test]
fn a_note_outlives_its_case_but_not_its_launch() {
    let project = Project::with(&[
        ("cases/a.rhai", r#"app().pane().note("seen", [1]); app().pane().split("left_right");"#),
        (
            "cases/b.rhai",
            r#"expect(app().panes().map(|pane| pane.note("seen"))).to_equal([[1], ()]);
            app().restart();
            expect(app().pane(1).note("seen")).to_equal(());
            expect(app().last_snapshot().process_id).to_equal(app().snapshot().process_id);"#,
        ),
    ]);
    project.run(&["run", "cases"]).exits(0);
}
