//! Screens, waiting for text, snapshot files and the text functions.

use crate::common::{Project, Ran};

const DRAW: &str = r#"import "cases/screen/lib/canvas" as canvas;"#;

fn project(case: &str) -> Project {
    let project = Project::with(&[("t.rhai", case)]);
    project.copy("cases/lib").copy("cases/screen/lib");
    project
}

fn run(project: &Project) -> Ran {
    project.run(&["run", "t.rhai"])
}

fn update(project: &Project) -> Ran {
    project.run(&["run", "t.rhai", "--update-snapshots"])
}

#[test]
fn a_screen_has_physical_rows_where_text_joins_them() {
    let project = project(&format!(
        r#"{DRAW}
        let pane = canvas::open();
        let screen = canvas::draw(pane, "x".repeat(116) + "中\x1b[?25l");
        expect(screen.lines.extract(0, 3)).to_equal(["x".repeat(116), "中", ""]);
        expect(screen.wrapped.extract(0, 2)).to_equal([true, false]);
        expect(pane.text().lines()).to_contain("x".repeat(116) + "中");
        expect(screen.cursor).to_equal(#{{ row: 1, column: 2, visible: false }});
        expect(screen.cell(1, 1)).to_include(#{{ text: "", width: 0 }});
        expect(screen).to_contain("x\n中");
        expect(screen).not.to_contain("cursor");
        expect(screen.crop(1, 1).cursor.row).to_equal(0);
        expect(screen.crop(0, 1).cursor).to_equal(());
        for outside in [|| screen.cell(30, 0), || screen.cell(0, -1), || screen.crop(29, 2)] {{
            let message = "";
            try {{ outside.call(); }} catch (error) {{ message = error.message; }}
            expect(message).to_contain("30 rows and 116 columns has no");
        }}"#
    ));
    run(&project).exits(0);
}

#[test]
fn text_that_never_shows_is_named_beside_what_did() {
    let project = project(
        r#"let pane = app().pane(); pane.wait_for_text("bash"); pane.wait_for_text("zebra", 0.1);"#,
    );
    run(&project).exits(1).says(r#"pane 1 never showed "zebra""#).says(r#"actual: "bash"#);
    project.write("t.rhai", r#"app().pane().wait_for_text("");"#);
    run(&project).exits(1).says("waits for nothing");
}

#[test]
fn a_snapshot_fails_while_missing_or_different_and_is_written_only_when_asked() {
    let project = project(&format!(
        r#"{DRAW} expect(canvas::draw("\x1b[31mred\x1b[m\r\n中\x1b7\x1b[21;1Hfoot\x1b8").crop(0, 3)).to_match_snapshot("flag");"#
    ));
    run(&project).exits(1).says("there is no snapshot").says("--update-snapshots");
    assert!(!project.path("snapshots").exists());

    update(&project).exits(0).says("wrote");
    let saved = "  0 |red|\n  1 |中|\nrow 0, columns 0 to 2: fg red\n\
                 row 1, columns 0 to 1: wide\ncursor: row 1, column 2\n";
    assert_eq!(project.read("snapshots/t.flag.txt"), saved);

    project.edit("t.rhai", "[31m", "[32m");
    run(&project).exits(1).says("fg red").says("fg green").says("│   red").says("blank rows)");
    assert_eq!(project.read("snapshots/t.flag.txt"), saved);
}

#[test]
fn a_snapshot_matches_as_an_editor_may_have_saved_it() {
    let project = project(
        r#"expect("a\r\n\x1bb ").to_match_snapshot("text");
        expect(#{ n: 1, list: ["x"] }).to_match_snapshot("data");"#,
    );
    update(&project).exits(0);
    assert_eq!(project.read("snapshots/t.text.txt"), "a␍\n␛b \n");

    project.write("snapshots/t.text.txt", "\u{feff}a␍\r\n␛b \r\n");
    project.write("snapshots/t.data.json", r#"{"n":1.0,"list":["x"]}"#);
    run(&project).exits(0);
    update(&project).exits(0).lacks("wrote");

    project.write("snapshots/t.text.txt", "a␍\n␛b\n");
    run(&project).exits(1).says(r#""␛b ""#);
    project.write("snapshots/t.text.txt", "a␍\n␛b \n");
    project.write("snapshots/t.data.json", "<<<<<<< ours");
    run(&project).exits(1).says("cannot parse");
}

#[test]
fn a_snapshot_that_could_not_mean_anything_is_refused() {
    for (case, cause) in [
        (r#"expect(1).to_match_snapshot("../up");"#, "cannot be the name"),
        (r#"expect(1).not.to_match_snapshot("one");"#, "`.not` cannot"),
        (r#"for n in 1..3 { expect(n).to_match_snapshot("n"); }"#, "for another value"),
        (r#"expect_error(|| expect(1).to_match_snapshot(""));"#, "cannot be the name"),
    ] {
        update(&project(case)).exits(1).says(cause);
    }
}

#[test]
fn text_is_joined_repeated_and_split_into_lines() {
    let (ran, _) = Project::new().case(
        r#"expect(["a", 'b', 1, [true]].join(", ")).to_equal("a, b, 1, [true]");
        expect([].join("-") + "ab".repeat(2) + "c".repeat(0)).to_equal("abab");
        expect("a\r\n\nb\n".lines()).to_equal(["a", "", "b"]);"#,
    );
    ran.exits(0);
    Project::new().case(r#""ab".repeat(1 << 62);"#).0.exits(1).says("limit");
    Project::new().case(r#""ab".repeat(-1);"#).0.exits(1).says("cannot be repeated -1 times");
}

#[test]
fn a_commands_output_is_awaited_for_as_long_as_asked() {
    let project = project(
        r#"import "cases/lib/shell" as shell;
        expect(shell::output(app().pane(), "echo quick", 60)).to_equal("quick");
        shell::output(app().pane(), "sleep 5", 0.2);"#,
    );
    run(&project).exits(1).says("the shell did not finish in pane 1: sleep 5").says("0.2 s");
}

#[test]
fn screens_are_compared_cell_by_cell_and_have_a_json_form() {
    let code = r#"let pane = app().pane();
        let program = pane.puppet();
        let draw = |bytes| { program.write("\x1bc" + bytes); pane.screen() };
        let red = draw.call("\x1b[31mx");
        expect(draw.call("\x1b[31mx")).to_equal(red);
        expect(draw.call("\x1b[31mx\x08")).not.to_equal(red);
        expect(red).to_equal("x");
        expect(parse_json(to_json(red.crop(0, 1)))).to_equal(#{
            columns: 116, lines: ["x"], wrapped: [false], styles: ["row 0, column 0: fg red"],
            cursor: #{ row: 0, column: 1, visible: true },
        });
        expect(draw.call("\x1b[32mx"), "the green one").to_equal(red);"#;
    crate::common::fails(code).says("the green one").says("fg green").says("fg red");
}
