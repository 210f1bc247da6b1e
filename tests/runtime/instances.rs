//! `start_app` and the functions that go with it.

use serde_json::Value;

use crate::common::{Project, each, fails, passes};

const IS_ALIVE: &str = r#"fn is_alive(pid) { exec(["sh", "-c", `kill -0 ${pid}`]).code == 0 }"#;

#[test]
fn several_instances_run_at_once_and_share_nothing() {
    passes(
        r#"let one = start_app(#{}); let two = start_app();
        one.window().new_tab();
        expect([one, two, app()].map(|nebula| nebula.panes().len())).to_equal([2, 1, 1]);
        expect(one.config_dir).not.to_be_one_of([two.config_dir, app().config_dir]);
        expect(one.work_dir).not.to_be_one_of([two.work_dir, app().work_dir]);
        one.kill();
        expect(two.panes()).to_have_length(1);"#,
    );
}

#[test]
fn each_option_reaches_the_app() {
    let project = Project::with(&[(
        "t.rhai",
        r#"let nebula = start_app(#{
            app: "other", args: ["--own", 2], env: #{ OWN: "mine", SHELL: () },
            settings: #{ shell: "sh", tray: false }, files: #{ "deep/note.txt": "text", "a.json": [1] },
        });
        expect(nebula.executable).to_match("other$");
        eventually(|| expect(nebula.log()).to_match("OWN=mine\\s+arguments: .*--own 2"));
        expect(nebula.log()).not.to_contain("SHELL=");
        expect([read_file(nebula.config_dir + "/deep/note.txt"), read_json(nebula.config_dir + "/a.json")]).to_equal(["text", [1]]);
        eventually(|| expect(nebula.pane().procs().processes.map(|process| process.display_name)).to_contain("sh"));"#,
    )]);
    // Bash would set SHELL itself, but not export it.
    project.app(
        "other",
        r#"env | grep ^SHELL=; echo "OWN=$OWN" "arguments: $*"; set --; exec RUNTIME"#,
    );
    project.line("run t.rhai --strict").exits(0);
}

#[test]
fn a_session_is_restored_unless_the_settings_say_otherwise() {
    let project = Project::with(&[(
        "t.rhai",
        r#"only_on("linux", "macos");
        timeout(300);
        each("restore", [0, 1], |restore| {
            let saved = #{ version: 4, active_tab: 0, tabs: [#{ cwd: temp_dir(), custom_name: "old" }] };
            let nebula = start_app(#{ settings: #{ restore_session: restore }, session: saved });
            expect("old" in nebula.window().tabs().map(|tab| tab.state().label)).to_equal(restore == 1);
        });"#,
    )]);
    project.line("run t.rhai --strict").exits(0);
    assert_eq!(project.verdicts(), ["t[0] passed", "t[1] passed"]);
}

#[test]
fn quit_and_start_keep_the_config_folder_and_make_old_handles_errors() {
    let relaunch = r#"let nebula = start_app(); let old = nebula.pane();
        write_file(nebula.config_dir + "/kept", "yes");
        nebula.quit();
        expect_error("unreachable", || nebula.describe());
        nebula.start();
        expect([read_file(nebula.config_dir + "/kept"), nebula.panes().len()]).to_equal(["yes", 1]);"#;
    passes(relaunch);
    fails(&format!("{relaunch} old.text();")).says("start");
    fails("start_app().start();").says("still running");
}

#[test]
fn a_quit_that_ends_in_an_error_fails() {
    let project = Project::with(&[("t.rhai", "start_app().quit();")]);
    project.app("nebula", "RUNTIME; echo cannot save; exit 3");
    project.line("run t.rhai --app ./nebula").exits(1).says("cannot save");
}

#[test]
fn an_instance_ends_with_its_case_or_variant_however_that_ends() {
    each(&["", "throw 1;", r#"skip("no");"#, "timeout(0.01); sleep(60);"], |ending| {
        let start =
            format!(r#"write_file("pid", `${{start_app().snapshot().process_id}}`); {ending}"#);
        let gone = r#"expect(is_alive(read_file("pid"))).to_be_false();"#;
        let variants = format!(
            r#"{IS_ALIVE} each("n", [1, 2], |n| if n == 1 {{ {start} }} else {{ {gone} }});"#
        );
        let project = Project::with(&[
            ("cases/a.rhai", &start),
            ("cases/b.rhai", &format!("{IS_ALIVE} {gone}")),
            ("cases/c.rhai", &variants),
        ]);
        let ran = project.line("run");
        let verdicts = project.verdicts();
        assert_eq!([&verdicts[1], &verdicts[3]], ["b passed", "c[2] passed"], "{}", ran.text());
        assert_eq!(project.temp().read_dir().unwrap().count(), 0);
    });
}

#[test]
fn a_defer_can_still_use_its_instance() {
    passes("let nebula = start_app(); defer(|| expect(nebula.panes()).to_have_length(1));");
}

#[test]
fn an_instance_is_traced_and_gives_evidence_and_a_log_without_its_token() {
    let project = Project::with(&[(
        "t.rhai",
        r#"app();
        let nebula = start_app(#{ env: #{ WHO: "private" } });
        write_file("token", read_file(nebula.config_dir + "/runtime.port").split()[1]);
        let pane = nebula.pane();
        pane.prompt("echo $PEBREL_RUNTIME_ENDPOINT in the $WHO pane");
        eventually(|| expect(pane.text()).to_contain("in the private pane"));
        throw "stop";"#,
    )]);
    project.app("nebula", r#"echo "log of $WHO"; exec RUNTIME"#);
    let (ran, files) = project.with_every_output("run t.rhai --app ./nebula");
    let token = project.read("token");
    ran.exits(1).says("in the private pane").lacks(&token);

    let artifacts = project.texts_under("report-artifacts");
    assert!(artifacts.iter().any(|text| text.contains("log of private")));
    assert!(artifacts.iter().chain(&files).all(|text| !text.contains(&token)));
    let trace = project.read("report-artifacts/trace.jsonl");
    let mut lines = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert!(lines.any(|line| line["method"] == "pane.prompt" && line["line"] == 5));
}

#[test]
fn an_instance_that_crashes_or_never_starts_fails_its_case_alone() {
    let crash = r#"let nebula = start_app(); exec(["sh", "-c", `kill -9 ${nebula.snapshot().process_id}`]);
        expect_error("unreachable", || loop { try { nebula.describe(); } catch (error) { if error.code == "unreachable" { throw; } } });
        sleep(0.3);"#;
    each(&[crash, r#"start_app(#{ app: "../broken" });"#], |code| {
        let project = Project::with(&[("cases/a.rhai", code), ("cases/b.rhai", "start_app();")]);
        project.script("broken", "exit 3");
        project.line("run").exits(1);
        assert_eq!(project.verdicts(), ["a failed", "b passed"]);
    });
}

#[test]
fn faults_reach_a_private_instance() {
    let project = Project::with(&[
        (
            "cases/a.rhai",
            r#"let nebula = start_app(#{ files: #{ "mark.json": "1" } });
            expect(nebula.describe().protocol_version, "the version").to_equal(1);
            nebula.quit(); nebula.start();
            expect(read_json(nebula.config_dir + "/mark.json"), "the mark").to_equal(1);"#,
        ),
        (
            "cases/faults/reply.rhai",
            r#"caught_by("a", "the version"); intercept("runtime.describe", |params| forward(params) + #{ protocol_version: 2 });"#,
        ),
        (
            "cases/faults/file.rhai",
            r#"caught_by("a", "the mark"); on_restart(|| tamper(app().config_dir + "/mark.json", |mark| 2));"#,
        ),
    ]);
    project.line("prove").exits(0).says("2 of 2");
}

#[test]
fn a_wrong_option_is_an_error_at_its_span() {
    let rows = [
        ("setings: #{}", "settings"),
        ("settings: []", "settings"),
        (r#"settings: #{ shell: "a\nb=1" }"#, "shell"),
        ("env: #{ A: [] }", "`A`"),
        (r#"args: "--one""#, "args"),
        ("session: 4", "session"),
        (r#"files: #{ "../outside": "" }"#, "outside"),
        (r#"app: "missing""#, "missing"),
    ];
    each(&rows, |(option, word)| {
        fails(&format!("start_app(#{{\n\n{option}\n}});")).says("t.rhai:3:").says(word);
        fails(&format!("expect_error(|| start_app(#{{ {option} }}));"));
    });
}
