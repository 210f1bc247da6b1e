//! The REPL, through a pipe.

use crate::common::Project;

#[test]
fn variables_functions_closures_and_imports_outlast_entries_and_errors() {
    let project = Project::with(&[("m.rhai", "fn three() { 3 }")]);
    let entries = "\u{feff}let n = 20;\r\nfn add(a,\r\n b) {\r\n a + b\r\n}\r\nnosuch()\r\nimport \"m\" as m;\r\n\
                   let f = |x| add(x, m::three());\r\n`got ${f.call(n)}\r\nhere`\r\n#{ a: [1, ()] }\r\n";
    project
        .pipe(&["repl"], entries)
        .exits(0)
        .says("entry 3:1:1")
        .says("got 23\nhere")
        .says("#{ a: [1, ()] }");
}

#[test]
fn help_screen_and_events() {
    let entries = ":help eventually\n:help shell::columns\n:help evntually\n:screan\n\
                   shell::output(app().pane(), \"echo $((6*7))\");\n:screen 1\n:screen 9\n\
                   :events\nlet right = app().pane().split(\"left_right\");\nright.close();\n";
    let ran = Project::new().pipe(&["repl"], entries);
    ran.exits(0)
        .says("eventually(attempt, seconds)")
        .says("shell::columns(pane)")
        .says("did you mean `eventually`")
        .says("did you mean `:screen`");
    ran.says("│ 42").says("there is no pane 9").says("pane 2 opened").says("pane 2 closed");
}

#[test]
fn what_succeeded_is_saved_as_a_case_that_runs() {
    let entries = "let pane = app().pane()\nfn word() { 1 }\nfn word() { \"hi\" }\nexpect(1).to_equal(2)\nlet m = #{ a: 1 } // note\n\
                   record(#{ said: shell::output(pane, \"echo \" + word()) })\nif true {\n:save probes/mine\n:save taken.rhai\n";
    for has_project in [false, true] {
        let project = Project::with(&[("taken.rhai", "// mine")]);
        if has_project {
            project.run(&["init"]).exits(0);
        }
        project.pipe(&["repl"], entries).exits(0).says("taken.rhai already exists");
        assert_eq!(project.read("taken.rhai"), "// mine");
        let import = if has_project { "\"../cases/lib/shell\"" } else { "\"lib/shell\"" };
        assert!(project.read("probes/mine.rhai").contains(import));
        project.run(&["run", "probes/mine.rhai"]).exits(0);
        assert_eq!(project.json("report.json")["cases"]["mine"]["said"], "hi");
    }
}
