//! `check` finds mistakes without running anything.

use crate::common::Project;

const MODULE: (&str, &str) =
    ("s/lib/m.rhai", "export const LIMIT = 1; fn twice(n) { n * 2 } private fn own() {}");

#[test]
fn each_kind_of_mistake_has_its_span_and_next_step() {
    let project = Project::with(&[MODULE]);
    for (code, column, help) in [
        ("let x = ;", 9, "syntax error"),
        ("let pane = 1; pnae", 15, "did you mean `pane`?"),
        ("app().pane().promt(\"\");", 14, "did you mean `prompt`?"),
        ("defer(|| recrod(#{}));", 10, "did you mean `record`?"),
        ("sha256(1, 2);", 1, "called as `sha256(text)`"),
        ("fn f(a) {} f();", 12, "it takes 1 argument"),
        ("app().request(\"pane.raed\");", 15, "did you mean `pane.read`?"),
        ("expect(1).not;", 1, "no matcher"),
        ("import \"lib/n\" as n;", 8, "did you mean `lib/m`?"),
        ("m::twcie(1);", 4, "did you mean `twice`?"),
        ("m::own();", 4, "no function `own`"),
        ("m::LIMT;", 4, "did you mean `LIMIT`?"),
    ] {
        project.write("s/t.rhai", format!("import \"lib/m\" as m;\n{code}"));
        project
            .run(&["check", "s"])
            .exits(1)
            .says(&format!("s/t.rhai:2:{column}]"))
            .says(help)
            .says("1 mistake in");
    }
}

#[test]
fn a_script_that_uses_much_of_rhai_is_clean_and_is_not_run() {
    let project = Project::with(&[MODULE]);
    let code = r#"
        import "lib/m" as m;
        const BASE = 2;
        fn grow(by) { this += by; }
        fn base() { global::BASE }
        fn int.halved() { this / 2 }
        fn checked(x) { expect(x).to_be_above(0) }
        let n = m::twice(m::LIMIT) ** 2; n.grow(base());
        let object = #{ size: 1, bigger: || this.size + 1 };
        let add = |a, b| a + b;
        let total = [1, 2].map(|x| x * n.halved()).reduce(add, 0) + add.curry(1).call(2) + object.bigger();
        for (x, i) in range(0, 6, 2) { if x in 1..=3 && i !in [9] { continue; } total -= -x; }
        do { total -= 1; } until total < 5;
        let kind = switch type_of(total) { "i64" if total > 0 => `n${total.to_string()}`, _ => () };
        try { throw object?.size ?? 0; } catch (error) { checked(error); }
        Fn("checked").call(kind.len + kind[0..1].len() + timestamp().elapsed.to_int());
        write_file("ran", `${is_def_var("n")} ${'c'.to_upper()} ${!object.is_empty()}`);"#;
    project.write("s/t.rhai", code);
    project.run(&["check", "s"]).exits(0).says("no mistakes in 2 scripts");
    assert!(!project.path("s/ran").exists());
    project.run(&["run", "s"]).exits(0);
    assert!(project.path("s/ran").exists());
}

#[test]
fn the_order_is_checked_and_an_empty_folder_is_refused() {
    let project = Project::with(&[
        ("s/suite.rhai", r#"order(["ecoh", "*"]);"#),
        ("s/echo.rhai", ""),
        ("e/readme", ""),
    ]);
    project.run(&["check", "s"]).exits(1).says("suite.rhai:1:8").says("did you mean `echo`?");
    project.run(&["check", "e"]).exits(2).says("nothing to check");
}

#[test]
fn a_function_of_another_role_is_a_mistake_in_a_case_but_not_in_a_module() {
    let project = Project::with(&[
        ("s/suite.rhai", "strict();"),
        ("s/a.rhai", "strict(); [2, 1].order();"),
        ("s/faults/f.rhai", r#"caught_by("a");"#),
        ("s/lib/m.rhai", "fn lose() { drop_reply() }"),
    ]);
    project
        .run(&["check", "s"])
        .exits(1)
        .says("`strict` works only in suite.rhai")
        .says("1 mistake");
}
