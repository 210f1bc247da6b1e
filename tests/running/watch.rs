//! `--watch` reruns for whatever could change the verdict.

use std::fs::File;
use std::process::Child;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::common::{PASSES, Project, USES_APP, each, wait_for};

/// A watching run, which is stopped when the test ends, however it ends.
struct Watch(Child);

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = kill(Pid::from_raw(self.0.id().cast_signed()), Signal::SIGINT);
        let _ = self.0.wait();
    }
}

/// The first round is red, and `repair` brings a green one.
fn reruns_after(project: &Project, flags: &[&str], repair: impl FnOnce()) {
    let log = File::create(project.path("log")).unwrap();
    let mut command = project.command(&[&["run", "cases", "--watch"], flags].concat());
    let _watch = Watch(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
    wait_for("the first round", || project.read("log").contains("Watching"));
    assert!(project.read("log").contains("1 failed"), "{}", project.read("log"));
    repair();
    wait_for("a green round", || project.read("log").contains("1 passed"));
}

#[test]
fn creating_a_file_that_a_case_lacked_reruns_it() {
    let rows = [
        (r#"import "lib/late" as late;"#, "cases/lib/late.rhai"),
        (r#"import "../common/late" as late;"#, "common/late.rhai"),
        (r#"read_file("data/late.txt");"#, "cases/data/late.txt"),
    ];
    each(&rows, |(needs, file)| {
        let project = Project::with(&[("cases/a.rhai", &format!("{needs} {PASSES}"))]);
        reruns_after(&project, &[], || drop(project.write(file, "")));
    });
}

#[test]
fn rebuilding_the_app_reruns_the_cases() {
    each(&["dist/nebula", "dist"], |app| {
        let project = Project::with(&[("cases/a.rhai", USES_APP)]);
        project.script("dist/nebula", "exit 1");
        reruns_after(&project, &["--app", app], || {
            std::fs::rename(project.app("built", "exec RUNTIME"), project.path("dist/nebula"))
                .unwrap();
        });
    });
}
