//! `prove` on tiny suites: every way in which a suite can fall short of being proved.

use crate::common::{PASSES, Project, Ran};

const CASE: &str = r#"
    let about = app().describe();
    expect(about.protocol, "the name").to_equal("nebula.runtime");
    expect(about.protocol_version, "the version").to_equal(1);"#;

const VALID_FAULT: &str = r#"
    caught_by("about", "the version");
    intercept("runtime.describe", |params| forward(params) + #{ protocol_version: 2 });"#;

/// Proves a suite of one case and one valid fault, with these files added or replaced.
fn prove(files: &[(&str, &str)]) -> Ran {
    let project =
        Project::with(&[("cases/about.rhai", CASE), ("cases/faults/sound.rhai", VALID_FAULT)]);
    for (path, contents) in files {
        project.write(&format!("cases/{path}.rhai"), contents);
    }
    project.run(&["prove"])
}

fn prove_fault(code: &str) -> Ran {
    prove(&[("faults/other", code)])
}

#[test]
fn a_caught_fault_names_its_case_and_assertion() {
    prove(&[]).exits(0).says("by about: expected the version").says("1 of 1 fault caught");
}

#[test]
fn a_fault_that_survives_fails() {
    let fault = r#"caught_by("about");
        intercept("runtime.describe", |params| forward(params) + #{ schema: "" });"#;
    prove_fault(fault).exits(1).says("SURVIVED").says("1 of 2 faults caught");
}

#[test]
fn a_fault_that_changes_nothing_never_fired() {
    for hook in [
        r#"intercept("pane.zoom", |params| refuse("invalid_state"));"#,
        r#"intercept("runtime.describe", |params| forward(params));"#,
        "on_event(|event| ());",
    ] {
        prove_fault(&format!(r#"caught_by("about"); {hook}"#)).exits(1).says("NEVER FIRED");
    }
}

#[test]
fn a_failure_at_another_assertion_is_no_catch() {
    let ran = prove_fault(&VALID_FAULT.replace("protocol_version: 2", r#"protocol: "x""#));
    ran.exits(1).says("MISSED").says(r#"not with "the version""#).says("expected the name");
}

#[test]
fn a_mistake_in_a_fault_is_no_catch() {
    let misspelt = r#"caught_by("about");
        intercept("runtime.describe", |params| forward(params).protocl);"#;
    for (fault, cause) in [(misspelt, "protocl"), ("let = 1;", "other.rhai"), ("", "names no case")]
    {
        prove_fault(fault).exits(1).says("BROKEN").says(cause).says("1 of 2 faults caught");
    }
}

#[test]
fn an_unknown_case_is_refused_with_the_nearest_name() {
    prove_fault(r#"caught_by("abuot");"#).exits(1).says("BROKEN").says("abuot").says("`about`");
}

#[test]
fn a_case_needs_a_fault_unless_it_skips() {
    prove(&[("extra", PASSES)]).exits(1).says("no fault tests the case extra");
    prove(&[("extra", r#"skip("not here");"#)]).exits(0);
}

#[test]
fn nothing_is_planted_after_an_unclean_run() {
    prove(&[("extra", "throw 1;")]).exits(1).says("a clean run must come first").lacks("caught");
}

#[test]
fn a_case_that_needs_earlier_ones_gets_them() {
    let fault = r#"caught_by("second", "the tabs");
        intercept("runtime.snapshot", |params| {
            let snapshot = forward(params);
            snapshot.windows[0].tabs.clear();
            snapshot
        });"#;
    prove(&[
        ("about", &format!("{CASE} app().window().new_tab();")),
        ("second", r#"expect(app().window().tabs().len(), "the tabs").to_equal(2);"#),
        ("faults/harmless", &fault.replace("clear", "reverse")),
        ("faults/other", fault),
    ])
    .exits(1)
    .says("second did not fail")
    .says("2 of 3 faults caught");
}

#[test]
fn events_raw_replies_and_files_are_open_to_faults() {
    let case = r#"
        expect(app().subscribe().next().revision, "the event").to_be_above(0);
        expect(app().send_line("{").ok, "the reply").to_be_false();
        write_file(app().config_dir + "/kept.json", "1");
        app().restart();
        expect(read_json(app().config_dir + "/kept.json"), "the file").to_equal(1);"#;
    let fault = |words, code| format!(r#"caught_by("other", "{words}"); {code};"#);
    let tamper = r#"on_restart(|| tamper(app().config_dir + "/kept.json", |n| n + 1))"#;
    prove(&[
        ("other", case),
        ("faults/event", &fault("the event", "on_event(|event| event + #{ revision: 0 })")),
        ("faults/raw", &fault("the reply", "on_raw_reply(|reply| reply + #{ ok: true })")),
        ("faults/file", &fault("the file", tamper)),
    ])
    .exits(0)
    .says("4 of 4 faults caught");
}
