//! `--attach`: finding a live instance, and never ending it.

use std::path::PathBuf;
use std::process::{Child, Stdio};

use crate::common::{Project, Ran, wait_for};

/// A built-in runtime that the test started, as a user would have started Nebula.
struct Live(Child, PathBuf);

impl Live {
    fn start(project: &Project, config_dir: PathBuf) -> Self {
        let child = project
            .command(&["builtin", "runtime"])
            .env("PEBREL_CONFIG_DIR", &config_dir)
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let live = Self(child, config_dir);
        wait_for("runtime.port", || live.1.join("runtime.port").exists());
        live
    }

    fn is_running(&mut self) -> bool {
        self.0.try_wait().unwrap().is_none()
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn an_instance_is_found_by_folder_then_variables_then_default() {
    let project = Project::new();
    let mut live = Live::start(&project, project.path("config"));
    let record = project.read("config/runtime.port");
    project
        .write("t.rhai", format!("expect(app().snapshot().process_id).to_equal({});", live.0.id()));
    let attach = |variables: &[(&str, &str)]| {
        Ran::of(
            project
                .command(&["run", "--attach", "t.rhai"])
                .envs(variables.iter().copied())
                .env("HOME", project.path("home")),
        )
    };

    project.run(&["run", "t.rhai", "--attach", "config"]).exits(0).says("the live instance");
    attach(&[("PEBREL_RUNTIME_ENDPOINT", &record), ("PEBREL_CONFIG_DIR", "nowhere")]).exits(0);
    attach(&[
        ("PEBREL_RUNTIME_ENDPOINT", "resident"),
        ("PEBREL_CONFIG_DIR", ""),
        ("NEBULA_CONFIG_DIR", "config"),
    ])
    .exits(0);
    attach(&[("PEBREL_RUNTIME_ENDPOINT", "nonsense"), ("PEBREL_CONFIG_DIR", "config")])
        .exits(2)
        .says("PEBREL_RUNTIME_ENDPOINT");
    attach(&[]).exits(2).says("no running Nebula");
    project.write("xdg/nebula/runtime.port", &record);
    project.write("home/Library/Application Support/Nebula/runtime.port", &record);
    attach(&[("XDG_CONFIG_HOME", project.path("xdg").to_str().unwrap())]).exits(0);
    assert!(live.is_running());

    drop(live);
    project.pipe(&["repl", "--attach", "config"], "1\n").exits(2).says("cannot attach");
}

#[test]
fn an_attached_instance_is_never_restarted_or_closed() {
    let project = Project::new();
    let mut live = Live::start(&project, project.path("config"));
    project.write("t.rhai", r#"
        let pane = app().pane();
        for attempt in [
            || app().restart(), || app().kill(), || pane.close(), || pane.tab().close(), || app().window().close(),
            || app().request("window.close"), || app().send_envelope(#{ method: "window.close" }),
        ] {
            expect_error("not_launched", attempt);
        }
        let other = pane.split("top_bottom");
        eventually(|| other.close());
    "#);
    project.run(&["run", "t.rhai", "--attach", "config"]).exits(0);
    project
        .run(&["run", "--attach", "config", "--filter", "{session,close}"])
        .exits(1)
        .says("2 failed")
        .says("refusing to");
    project
        .pipe(&["repl", "--attach", "config"], "app().panes().len() + 100\n:quit\n")
        .exits(0)
        .says("101");
    assert!(live.is_running());
}
