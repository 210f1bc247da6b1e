//! `--setting`, AppImages, and starting another build on the same folders.

use crate::common::{Project, USES_APP, each, fails};

#[test]
fn a_setting_reaches_every_instance_unless_the_case_has_its_own() {
    let code = r#"let settings = |it| read_file(it.config_dir + "/pebrel_settings.txt").split("\n");
        for it in [app(), start_app()] {
            expect(settings.call(it)).to_contain("tray=1");
            expect(settings.call(it)).to_contain("font=a=b c");
        }
        expect(settings.call(start_app(#{ settings: #{ tray: 0 } }))).not.to_contain("tray=1");"#;
    let project = Project::with(&[("t.rhai", code)]);
    let flags = ["--setting", "Tray=1", "--setting", "font=a=b c"];
    project.run(&[&["run", "t.rhai"], &flags[..]].concat()).exits(0);
    project
        .pipe(&[&["repl"], &flags[..]].concat(), format!("{code}\n40 + 2\n"))
        .lacks("expected")
        .says("42");
    project.line("run t.rhai").exits(1);
}

#[test]
fn a_setting_that_is_not_one_line_or_cannot_be_applied_is_refused() {
    let project = Project::with(&[("t.rhai", USES_APP)]);
    each(&["tray", "=1", "a=1\nb=2"], |line| {
        project.run(&["run", "t.rhai", "--setting", line]).exits(2).says("write it like");
    });
    project.line("run t.rhai --setting a=1 --attach nowhere").exits(2).says("cannot be used with");
}

#[test]
fn another_build_opens_the_session_and_does_not_outlast_the_case() {
    let upgrade = r#"let nebula = app();
        let own = nebula.executable;
        nebula.pane().tab().rename("kept");
        nebula.quit();
        nebula.start(#{ app: "../next" });
        expect(nebula.pane().tab().state().label).to_equal("kept");
        expect(nebula.pane().puppet().env.BUILD).to_equal("next");
        nebula.kill();
        nebula.start(#{ app: own });
        expect(nebula.pane().puppet().env.get("BUILD")).to_equal(());
        nebula.kill();
        nebula.start(#{ app: "../next" });"#;
    let later = r#"expect(app().pane().puppet().env.get("BUILD")).to_equal(());"#;
    let project = Project::with(&[("cases/a.rhai", upgrade), ("cases/b.rhai", later)]);
    project.app("next", "BUILD=next exec RUNTIME");
    project.line("run cases").exits(0);
    fails("app().quit(); app().start(#{ settings: #{} });")
        .says("`start` has no option `settings`");
    fails(r#"app().quit(); app().start(#{ app: "nosuch" });"#).says("no such file");
}

#[test]
fn an_appimage_is_unpacked_once_for_all_its_instances() {
    let code = r#"let first = start_app(); let second = start_app(); first.quit(); second.restart();
        expect(second.pane().puppet().env.APPDIR + "/AppRun").to_equal(second.executable);"#;
    let project = Project::with(&[("cases/a.rhai", code), ("cases/b.rhai", code)]);
    project.write("cases/suite.rhai", "isolated();");
    project.app("AppRun", "exec RUNTIME");
    let unpack = r#"[ "$*" = --appimage-extract ] && echo unpacked >>"${0%/*}/log" &&
        mkdir squashfs-root && cp "${0%/*}/AppRun" squashfs-root"#;
    project.script("N.AppImage", unpack);
    project.line("run cases --jobs 2 --app N.AppImage").exits(0);
    assert_eq!(project.read("log"), "unpacked\n");
    assert!(project.has_no_temporary_files());

    project.script("N.AppImage", "echo corrupt >&2; exit 1");
    project.line("run cases --app N.AppImage").exits(2).says("did not unpack it").says("corrupt");
}
