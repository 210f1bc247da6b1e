//! Every form of `--app`, isolation, readiness and logs.

use std::fs::File;
use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::mock::{Request, Server, TOKEN};
use crate::common::{BINARY, Project, Ran};

fn runtime() -> String {
    format!("exec '{BINARY}' builtin runtime \"$@\"")
}

fn project() -> Project {
    Project::with(&[("t.rhai", "expect(app().panes()).to_have_length(1);")])
}

fn run(project: &Project, app: &str, flags: &[&str]) -> Ran {
    let ran = project.run(&[&["run", "t.rhai", "--app", app], flags].concat());
    assert!(project.has_no_temporary_files());
    ran
}

/// An entry whose contents start with `->` is a link.
fn zip(project: &Project, entries: &[(&str, &str)]) {
    let mut zip = ZipWriter::new(File::create(project.path("app.zip")).unwrap());
    let options = SimpleFileOptions::default().unix_permissions(0o755);
    for (name, contents) in entries {
        if let Some(target) = contents.strip_prefix("->") {
            zip.add_symlink(*name, target, options).unwrap();
        } else {
            zip.start_file(*name, options).unwrap();
            zip.write_all(contents.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap();
}

#[test]
fn an_executable_a_glob_and_a_folder_launch() {
    let project = project();
    project.script("dist/v1/bin/pebrel", &runtime());
    for app in ["dist/v1/bin/pebrel", "dist/v*/bin/peb*", "**/pebrel", "dist"] {
        run(&project, app, &[]).exits(0);
    }
}

#[test]
fn a_glob_matches_at_its_own_depth_from_any_base() {
    let project = project();
    project.script("dist/v1/pebrel", &runtime());
    project.write("dist/old/v0/pebrel", "");
    let absolute = project.path("dist/v?").display().to_string();
    for app in ["dist/v*", "./dist/v[0-9]/", "dist/../dist/{v1,v2}", "d*/*/pebrel", &absolute] {
        run(&project, app, &[]).exits(0);
    }
    run(&project, "v*", &[]).exits(2).says("no path that matches");
}

fn tar(project: &Project, arguments: &[&str]) {
    let mut tar = std::process::Command::new("tar");
    assert!(tar.current_dir(project.root()).args(arguments).status().unwrap().success());
}

#[test]
fn a_linux_package_launches_unpacked_or_as_a_tarball() {
    let project = project();
    project.script("pkg/usr/bin/pebrel", r#"exec "${0%/*}/link" "$@""#);
    let helper = project.script("pkg/usr/lib/a", &runtime());
    std::fs::hard_link(helper, project.path("pkg/usr/lib/b")).unwrap();
    std::os::unix::fs::symlink("../lib/b", project.path("pkg/usr/bin/link")).unwrap();
    project.write("pkg/usr/share/bash-completion/completions/pebrel", "complete -F _pebrel");
    tar(&project, &["-czf", "Pebrel.TAR.GZ", "pkg"]);
    tar(&project, &["-czf", "flat.tgz", "-C", "pkg", "."]);
    for app in ["pkg", "Pebrel.TAR.GZ", "*.tgz"] {
        run(&project, app, &[]).exits(0);
    }
}

#[test]
fn a_tarball_that_is_damaged_too_large_or_reaches_outside_is_refused() {
    let project = project();
    let program = project.script("pkg/pebrel", &runtime());
    let refuses = |cause| {
        run(&project, "app.tgz", &[]).exits(2).says(cause);
    };

    tar(&project, &["-czPf", "app.tgz", program.to_str().unwrap()]);
    refuses("outside the archive's root");

    tar(&project, &["-czf", "app.tgz", "pkg"]);
    let whole = std::fs::read(project.path("app.tgz")).unwrap();
    project.write("app.tgz", &whole[..whole.len() - 4]);
    refuses("cannot use `app.tgz`");

    std::os::unix::fs::symlink("../..", project.path("pkg/up")).unwrap();
    tar(&project, &["-czf", "app.tgz", "pkg"]);
    refuses("outside the archive's root");

    File::create(project.path("zeros")).unwrap().set_len(65 << 20).unwrap();
    tar(&project, &["-czf", "app.tgz", "zeros"]);
    refuses("over the limit of 2 GiB or 100 times");
}

#[test]
fn an_installer_gets_the_command_that_unpacks_it() {
    let project = project();
    for (app, command) in [
        ("my app.deb", "dpkg-deb -x 'my app.deb' app"),
        ("N.dmg", "hdiutil attach N.dmg -nobrowse"),
    ] {
        project.write(app, "");
        run(&project, app, &[]).exits(2).says(command);
    }
}

#[test]
fn new_tabs_open_within_the_work_folder_on_every_launch() {
    let project = Project::with(&[(
        "t.rhai",
        r#"for launch in 0..2 {
            let folder = app().window().new_tab().pane().exec(["pwd", "-P"]).stdout;
            expect(folder.starts_with(real_path(app().work_dir)), folder).to_be_true();
            app().restart();
        }"#,
    )]);
    project.script("obeys", &runtime());
    project.script("ignores", &format!("set --; {}", runtime()));
    run(&project, "obeys", &[]).exits(0);
    run(&project, "ignores", &[]).exits(0);

    project.copy("cases").copy("golden");
    let boot = project.run(&["run", "cases", "--filter", "boot", "--app", "ignores"]);
    boot.exits(1).says("the pane's folder");
}

#[test]
#[cfg(target_os = "linux")]
fn a_launch_that_may_lack_a_display_gets_the_command_for_one() {
    let project = project();
    for (display, output, is_hinted) in
        [("", "panicked", true), (":9", "cannot open display", true), (":9", "panicked", false)]
    {
        project.script("nebula", &format!("echo {output}; exit 1"));
        let mut command = project.command(&["run", "t.rhai", "--app", "nebula"]);
        let ran = Ran::of(command.env("DISPLAY", display).env_remove("WAYLAND_DISPLAY"));
        assert_eq!(ran.exits(1).text().contains("xvfb-run -a"), is_hinted, "{}", ran.text());
    }
}

#[test]
fn a_bundle_launches_by_either_kind_of_plist() {
    let project = project();
    project.script("N.app/Contents/MacOS/Term", &runtime());
    let info = plist::Value::Dictionary([("CFBundleExecutable", "Term")].into_iter().collect());
    let path = project.write("N.app/Contents/Info.plist", "<plist>");
    run(&project, "N.app", &[]).exits(2).says("Info.plist");
    info.to_file_xml(&path).unwrap();
    run(&project, "N.app", &[]).exits(0);
    info.to_file_binary(&path).unwrap();
    run(&project, "N.app/", &[]).exits(0);
}

#[test]
fn an_app_that_is_not_exactly_one_program_is_refused() {
    let project = project();
    for path in ["two/a/nebula", "two/b/pebrel", "none/readme", "broken.zip"] {
        project.write(path, "text");
    }
    for (app, cause) in [
        ("missing", "no such file"),
        ("missing*", "no path that matches"),
        ("two/*", "exactly one path"),
        ("two", "exactly one file"),
        ("none", "no file named pebrel"),
        ("two/a", "not an executable"),
        ("broken.zip", "Zip"),
    ] {
        run(&project, app, &[]).exits(2).says(cause);
    }
}

#[test]
fn a_zip_keeps_its_modes_and_links() {
    let project = project();
    zip(
        &project,
        &[
            ("pkg/nebula", "#!/bin/sh\nexec \"${0%/*}/link\" \"$@\""),
            ("pkg/link", "->../lib/helper"),
            ("lib\\helper", &format!("#!/bin/sh\n{}", runtime())),
        ],
    );
    run(&project, "*.zip", &[]).exits(0);
}

#[test]
fn a_zip_cannot_reach_outside_its_root() {
    let project = project();
    let outside = format!("->{}", project.root().display());
    let absolute = project.path("x").display().to_string();
    for entry in
        [("../x", ""), ("a\\..\\..\\x", ""), (&absolute, ""), ("up", "->.."), ("out", &outside)]
    {
        zip(&project, &[("nebula", ""), entry]);
        run(&project, "app.zip", &[]).exits(2).says("outside the archive's root");
    }
    zip(&project, &[("nebula", ""), ("out", &outside), ("out/x", "")]);
    run(&project, "app.zip", &[]).exits(2);
    assert!(!project.path("x").exists());
}

#[test]
fn a_zip_bomb_is_refused_whatever_size_it_declares() {
    let project = project();
    for (declared, limit) in [(1_u32 << 30, "over the limit of 2 GiB or 100 times"), (10, "size")] {
        zip(&project, &[("nebula", &"0".repeat(100_000))]);
        let mut bytes = std::fs::read(project.path("app.zip")).unwrap();
        let directory = bytes.windows(4).rposition(|magic| magic == b"PK\x01\x02").unwrap();
        bytes[directory + 24..][..4].copy_from_slice(&declared.to_le_bytes());
        project.write("app.zip", bytes);
        run(&project, "app.zip", &[]).exits(2).says(limit);
    }
}

#[test]
fn a_launch_is_isolated_and_a_restart_drops_the_flag() {
    let project = Project::with(&[("t.rhai", "app().restart();")]);
    let tell = r#"echo "flag=$1."; env; cat "$PEBREL_CONFIG_DIR"/pebrel_s* "$NEBULA_CONFIG_DIR"/nebula_s*"#;
    project.script("nebula", &format!("{tell}\n{}", runtime()));
    let mut command = project.command(&["run", "t.rhai", "--app", "nebula"]);
    let outer = [
        "PEBREL_RUNTIME_ENDPOINT",
        "PEBREL_CONFIG_DIR",
        "NEBULA_CONFIG_FILE",
        "PEBREL_PANE_ID",
        "TERM_PROGRAM",
    ];
    Ran::of(command.envs(outer.map(|name| (name, "the-outer-terminal"))).env("OTHER", "kept"))
        .exits(0);

    let log = project.read("report-artifacts/launch-1.log");
    assert!(log.contains("flag=--working-directory.") && log.contains("OTHER=kept"), "{log}");
    assert!(!log.contains("the-outer-terminal"), "{log}");
    assert_eq!(log.matches("\nwindowing_behavior=use_new\n").count(), 2);
    assert!(log.contains("refresh_environment=0\n") && log.contains("NEBULA_DETACHED_LAUNCH=1"));
    assert!(project.read("report-artifacts/launch-2.log").contains("flag=."));
}

#[test]
fn an_app_that_never_gets_ready_fails_the_case_with_the_cause() {
    let project = project();
    for (body, cause) in [
        ("echo no display >&2; exit 3", "exit code 3 before it was ready"),
        ("exec yes >&2", "limit of 256 MiB"),
    ] {
        project.script("nebula", body);
        run(&project, "nebula", &["--startup-timeout", "60"]).exits(1).says(cause);
    }
    project.script("nebula", "sleep 300");
    run(&project, "nebula", &["--startup-timeout", "0.2"]).exits(1).says("not ready within 0.2 s");
    project.write("t.rhai", "expect_error(|| app().describe());");
    run(&project, "nebula", &["--startup-timeout", "0.2"]).exits(1).says("not ready");
}

fn publish(port: u16) -> String {
    format!("echo {port} {TOKEN} 1 >\"$PEBREL_CONFIG_DIR/runtime.port\"")
}

#[test]
fn a_record_that_leads_elsewhere_is_waited_out() {
    for answer in [Request::stall, Request::show_one_pane, |_: &mut Request| {}] {
        let (project, other) = (project(), Server::start(answer));
        let go = project.path("go");
        let hold = format!("until [ -e '{}' ]; do sleep 0.01; done", go.display());
        let remove = "rm \"$PEBREL_CONFIG_DIR/runtime.port\"";
        project.script("nebula", &[&publish(other.port), &hold, remove, &runtime()].join("\n"));
        project.write(
            "t.rhai",
            format!("expect(app().snapshot().process_id).not.to_equal({});", std::process::id()),
        );
        std::thread::scope(|scope| {
            scope.spawn(|| {
                run(&project, "nebula", &[]).exits(0);
            });
            crate::common::wait_for("a probe", || !other.methods().is_empty());
            project.write("go", "");
        });
        assert!(other.methods().iter().all(|method| method.starts_with("runtime.")));
    }
}

#[test]
fn somebody_elses_instance_is_never_taken_for_the_app() {
    let (project, other) = (project(), Server::start(Request::show_one_pane));
    project.script("nebula", &format!("{}; echo token {TOKEN}; sleep 300", publish(other.port)));
    run(&project, "nebula", &["--startup-timeout", "2"])
        .exits(1)
        .says("this run did not start")
        .lacks(TOKEN);
    assert_eq!(project.read("report-artifacts/launch-1.log"), "token [token]\n");
}

#[test]
fn the_token_is_in_no_output_or_artifact() {
    let project = Project::new();
    let (ran, _) = project.case(
        r#"
        let line = read_file(app().config_dir + "/runtime.port");
        write_file("secret", line);
        print(line); record(#{ line: line }); save_artifact("port.txt", line);
        exec(["echo", line]);
        app().pane().prompt("echo " + line.split(" ")[1]);
        expect(line).to_be_empty();"#,
    );
    let token = project.read("secret").split(' ').nth(1).unwrap().to_owned();
    ran.exits(1).says("[token]").lacks(&token);
    for file in project
        .path("report-artifacts")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([project.path("report.json")])
    {
        assert!(
            !file.is_file() || !std::fs::read_to_string(&file).unwrap().contains(&token),
            "{file:?}"
        );
    }
}
