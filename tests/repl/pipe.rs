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

#[test]
fn a_second_save_holds_what_came_after_the_first_and_what_that_needs() {
    let project = Project::new();
    let entries = "let pane = app().pane()\nlet unused = 7\nexpect(unused).to_equal(7)\n:save one\n\
                   :save empty\nexpect(pane.id).to_equal(1)\n:save two\nexpect(2).to_equal(2)\n:save two\n";
    project.pipe(&["repl"], entries).exits(0).says("there is nothing to save");
    let body = |file| project.read(file).split_once("\n\n").unwrap().1.to_owned();
    assert_eq!(body("one.rhai").lines().count(), 3);
    assert_eq!(
        body("two.rhai"),
        "let pane = app().pane();\nexpect(pane.id).to_equal(1);\nexpect(2).to_equal(2);\n"
    );
    project.run(&["run", "one.rhai", "two.rhai", "--strict"]).exits(0);
}

#[test]
fn undo_forgets_an_entry_and_reset_forgets_everything() {
    let project = Project::new();
    let entries = "let n = 1\nn = 2\n:undo\n`n is ${n}`\nlet gone = 1\n:undo\ngone\n:save kept\n\
                   app().pane().split(\"left_right\")\n:reset\n`${app().panes().len()} pane`\nn\n:undo\n:undo\n";
    let ran = project.pipe(&["repl"], entries);
    ran.exits(0).says("Forgot: n = 2;").says("n is 1").says("there is no variable `gone`");
    ran.says("1 pane").says("there is no variable `n`").says("there is no entry to undo");
    assert!(!project.read("kept.rhai").contains(['2', 'g']));
}

#[test]
fn load_keeps_a_scripts_names_and_its_imports_still_work_once_saved() {
    let project = Project::with(&[
        (
            "s/a.rhai",
            "//! Old.\nimport \"lib/m\" as m;\nfn twice(n) { 2 * n }\nlet x = m::three();",
        ),
        ("s/lib/m.rhai", "fn three() { 3 }"),
    ]);
    let entries =
        ":load s/a\nexpect(twice(x) + m::three()).to_equal(9)\n:load nothing\n:save t/b\n";
    project.pipe(&["repl"], entries).says("Loaded s/a.rhai").says("cannot read nothing.rhai");
    project.run(&["run", "t", "--strict"]).exits(0);
}

#[test]
fn a_mutations_reply_is_one_line() {
    let ran = Project::new().pipe(&["repl"], "app().window().tabs()[0].rename(\"x\")\n");
    assert_eq!(
        ran.stdout.lines().skip(2).collect::<Vec<_>>(),
        [r#"#{ action: #{ name: "x", tab_index: 0, window_id: 1 }, snapshot: … }"#]
    );
}
