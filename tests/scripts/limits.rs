//! Scripts and programs that run away get an error that names the limit.

use crate::common::{PASSES, Project};

#[test]
fn a_time_out_cannot_be_caught_and_clean_up_and_the_next_case_still_run() {
    let project = Project::with(&[("table/next.rhai", PASSES)]);
    let scripts = [
        "loop { try { loop {} } catch {} }",
        "sleep(600);",
        "[2, 1].sort(|a, b| { loop {} });",
        "[1].map(|a| { loop {} });",
        "eventually(|| false, 600);",
        "expect_error(|| sleep(600));",
        r#"launch(["sleep", "300"]).wait();"#,
    ];
    let scripts = scripts.map(|code| format!("defer(|| print(\"cleaned up\"));\n{code}"));
    let rows = scripts.each_ref().map(|code| (&**code, "timed out after 0.4 s"));
    let ran = project.all_fail(&["--timeout", "0.4"], &rows);
    assert_eq!(ran.stdout.matches("  cleaned up\n").count(), rows.len());
    assert_eq!(project.json("report.json")["cases"]["next"]["status"], "passed");
}

#[test]
fn depth_is_limited() {
    let deep_call = format!("fn f() {{ {}f(){} }} f()", "1 + (".repeat(80), ")".repeat(80));
    let project = Project::with(&[("table/deep.json", &"[".repeat(100_000))]);
    project.all_fail(
        &[],
        &[
            ("fn f() { f() } f()", "limit of 128"),
            (&deep_call, "limit of 128"),
            ("fn f(x) { [1].map(|y| f(y)) } f(1)", "limit of 128"),
            ("fn f(x) { [1, 2].sort(|y, z| f(y)); 0 } f(1)", "limit of 128"),
            ("fn f() { eventually(|| f()) } f()", "limit of 128"),
            (&"(".repeat(100_000), "limit of 256 levels"),
            (&format!("{}1", "1+".repeat(100_000)), "limit of 256 levels"),
            (r#"parse_json(read_file("deep.json"))"#, "limit of 128 levels"),
            (r#"read_json("deep.json")"#, "recursion limit"),
            ("let a = []; for i in 0..500 { a = [a]; } record(#{ a: a })", "limit of 120 levels"),
        ],
    );
    project
        .passes("fn f(n) { if n == 0 { 0 } else { 1 + f(n - 1) } } expect(f(100)).to_equal(100);");
}

#[test]
fn memory_is_limited() {
    let hoard = "let a = []; a.pad(900000, 1); let b = a; a.map(|x| b);";
    Project::new().all_fail(&[], &[(hoard, "limit of 256 MiB of memory")]);
}

#[test]
fn size_is_limited() {
    let project = Project::new();
    std::fs::File::create(project.path("huge")).unwrap().set_len(1 << 30).unwrap();
    let big = |rest: &str| format!(r#"let s = ""; s.pad(1000001, "x"); {rest}"#);
    project.all_fail(
        &[],
        &[
            (r#"let s = "x"; loop { try { s += s; } catch {} }"#, "limit of 256 MiB"),
            (r#"let s = ""; s.pad(99999999999, "x");"#, "limit of 32 MiB"),
            (r#"let s = ""; s.pad(9, "");"#, "empty string"),
            (&big(r#"let t = s; s.replace("x", t);"#), "limit of 32 MiB"),
            (&big(r#"s.split("");"#), "limit of 1000000 items"),
            (&big("s.to_chars();"), "limit of 1000000 items"),
            ("let a = [1]; loop { a += a; }", "limit of 256 MiB"),
            ("[].pad(99999999999, 1);", "limit of 1000000 items"),
            ("blob(99999999999)", "limit of 1000000 items"),
            ("loop { defer(|| 1); }", "limit of 1000 `defer`"),
            (r#"read_file("../huge")"#, "limit of 64 MiB"),
            (r#"read_file("/dev/zero")"#, "not a regular file"),
            (r#"exec(["sh", "-c", "yes >&2"])"#, "limit of 16 MiB"),
            (r#"loop { launch(["sleep", "300"]); }"#, "limit of 64 programs"),
            (r#"launch(["yes"]).wait()"#, "limit of 16 MiB"),
        ],
    );
}
