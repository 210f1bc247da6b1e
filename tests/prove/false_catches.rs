//! A fault counts as caught only if the fault is why the case failed.

use crate::common::Project;

const HARMLESS: &str = r#"caught_by("a");
    intercept("runtime.describe", |params| forward(params) + #{ unread: 1 });"#;

fn survives(project: &Project) {
    project.line("prove").exits(1).says("SURVIVED").says("0 of 1");
}

#[test]
fn a_fault_that_ends_before_the_wait_does_survives() {
    let fault = r#"caught_by("a");
        let since = [];
        intercept("runtime.describe", |params| {
            if since.is_empty() { since.push(timestamp()); }
            forward(params) + if since[0].elapsed < 1.5 { #{ protocol_version: 2 } } else { #{} }
        });"#;
    let case =
        r#"eventually(|| expect(app().request("runtime.describe").protocol_version).to_equal(1));"#;
    survives(&Project::with(&[("cases/a.rhai", case), ("cases/faults/f.rhai", fault)]));
}

#[test]
fn a_harmless_fault_survives_a_case_that_compares_a_matrix() {
    let case = r#"expect(app().describe().protocol_version).to_equal(1);
        expect(matrix(["json"], ["nord"]).compare(subject()).held).to_be_empty();"#;
    survives(&Project::with(&[
        ("cases/a.rhai", case),
        ("cases/faults/f.rhai", HARMLESS),
        ("testdata/samples/json.sample", "[]\n"),
    ]));
}

#[test]
fn a_harmless_fault_survives_a_case_that_uses_its_own_folder() {
    let case = r#"expect(app().describe().protocol_version).to_equal(1);
        expect(exec(["cat", "data.txt"]).stdout).to_equal(read_file("data.txt"));
        expect(exec(["./tool"]).code).to_equal(0);"#;
    let project = Project::with(&[
        ("cases/a.rhai", case),
        ("cases/faults/f.rhai", HARMLESS),
        ("cases/data.txt", "data"),
    ]);
    project.script("cases/tool", "");
    survives(&project);
}

#[test]
fn a_suite_in_which_every_case_skips_proves_nothing() {
    let project =
        Project::with(&[("cases/a.rhai", r#"skip("no");"#), ("cases/faults/f.rhai", HARMLESS)]);
    project.line("prove").exits(2).says("nothing was proved");
}
