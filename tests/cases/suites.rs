//! The shipped suites pass on every runtime that conforms, and the right case fails on others.

use std::thread;

use serde_json::Value;

use crate::common::{BINARY, Project, Ran, repository};

struct Run {
    ran: Ran,
    report: Value,
}

impl Run {
    /// Runs a suite on the built-in runtime, or behind the awkward app with these behaviours.
    fn of(suite: &str, shell: &str, behaviours: Option<&str>) -> Self {
        Self::with_quirks(suite, shell, behaviours, "")
    }

    fn with_quirks(suite: &str, shell: &str, behaviours: Option<&str>, quirks: &str) -> Self {
        let project = Project::new();
        let mut command = project.command(&["run"]);
        command.arg(repository(suite)).env("SHELL", shell).env("RHAIFORM_QUIRKS", quirks);
        if let Some(behaviours) = behaviours {
            let app = project.script("app", r#"exec node "$PROXY" "$ENGINE" "$@""#);
            command.arg("--app").arg(app).env("AWKWARD", behaviours);
            command.env("PROXY", repository("tests/cases/awkward.mjs")).env("ENGINE", BINARY);
        }
        Self { ran: Ran::of(&mut command), report: project.json("report.json") }
    }

    fn cases_that(&self, status: &str) -> Vec<&str> {
        let cases = self.report["cases"].as_object().unwrap().iter();
        cases.filter(|(_, case)| case["status"] == status).map(|(name, _)| name.as_str()).collect()
    }

    #[track_caller]
    fn passes_but_skips(&self, skipped: &[&str]) -> &Self {
        self.ran.exits(0);
        assert_eq!(self.cases_that("skipped"), skipped);
        self
    }

    fn paste_outcome(&self) -> &Value {
        &self.report["cases"]["paste"]["outcome"]
    }
}

#[test]
fn both_suites_pass_on_bash() {
    let run = Run::of("cases", "/bin/bash", None);
    assert_eq!(run.passes_but_skips(&["ssh_loop"]).paste_outcome(), "delivered");
    Run::of("cases/extended", "/bin/bash", None).passes_but_skips(&[]);
}

#[test]
fn both_suites_pass_on_a_shell_without_integration_or_bracketed_paste() {
    let run = Run::of("cases", "/bin/dash", None);
    assert_eq!(run.passes_but_skips(&["ssh_loop"]).paste_outcome(), "unsafe_input_mode");
    Run::of("cases/extended", "/bin/dash", None).passes_but_skips(&["run", "wait"]);
}

#[test]
fn the_isolated_suites_pass_and_the_screen_cases_skip_without_cells() {
    Run::of("cases/screen", "/bin/dash", None).ran.exits(0).says("15 known failures");
    Run::of("cases/probes", "/bin/dash", None).passes_but_skips(&[]);
    Run::of("cases/input", "/bin/dash", None).passes_but_skips(&[]);
    Run::of("cases/input", "/bin/bash", Some("old-build"))
        .passes_but_skips(&["alternate_scroll", "mouse_wheel"]);
    let old = Run::of("cases/screen", "/bin/bash", Some("old-build"));
    old.ran.says("does not advertise pane.read.screen.v1");
    assert_eq!(old.cases_that("skipped").len(), 21);
}

#[test]
fn the_agent_cases_pass_and_skip_without_the_methods_or_the_hook_pipe() {
    let skips_everything = |run: Run, reason| {
        run.ran.says(reason);
        assert_eq!([run.cases_that("passed"), run.cases_that("failed")].concat(), [""; 0]);
    };
    thread::scope(|scope| {
        scope.spawn(|| {
            Run::of("cases/agents", "/bin/dash", None).passes_but_skips(&[]);
        });
        scope.spawn(|| {
            let run = Run::of("cases/agents", "/bin/bash", Some("old-build"));
            skips_everything(run, "does not advertise agent");
        });
        let run = Run::of("cases/agents", "/bin/bash", Some("no-hook-pipe"));
        skips_everything(run, "no pipe for hooks");
    });
}

#[test]
fn check_finds_nothing_in_the_suites_or_their_faults() {
    let project = Project::new();
    project
        .copy("cases")
        .copy("golden")
        .run(&[
            "check",
            "cases",
            "cases/extended",
            "cases/screen",
            "cases/input",
            "cases/probes",
            "cases/agents",
        ])
        .exits(0);
}

// These runs mostly wait, so they share a test to run side by side however few the cores.
#[test]
fn an_awkward_runtime_passes() {
    let awkward =
        |suite, behaviours, quirks| Run::with_quirks(suite, "/bin/bash", Some(behaviours), quirks);
    // The tick hides a missing wait by slowing the case down.
    let all_but_the_tick = "held-enter,late-pty,first-size,dividers,login,empty-cwd,quiet-idle";
    thread::scope(|scope| {
        scope.spawn(|| {
            let run = awkward("cases", "old-build,quirks", "all");
            assert_eq!(run.passes_but_skips(&["ssh_loop"]).paste_outcome(), "delivered");
        });
        scope.spawn(|| {
            let run = awkward("cases", "late-shell,no-brackets", all_but_the_tick);
            assert_eq!(run.passes_but_skips(&["ssh_loop"]).paste_outcome(), "unsafe_input_mode");
        });
        scope.spawn(|| {
            let behaviours = "wide-ids,odd-fields,tab-first,rc-file,pieces";
            awkward("cases/extended", behaviours, all_but_the_tick).passes_but_skips(&[]);
        });
        scope.spawn(|| {
            let optional = ["zoom", "tab_order", "second_window", "events", "exec", "run", "wait"];
            let run = awkward("cases/extended", "old-build", "");
            run.passes_but_skips(&optional).ran.says("does not advertise pane.zoom");
        });
    });
}

#[test]
fn boot_asks_the_shell_for_a_folder_that_the_runtime_does_not_know() {
    let project = Project::new();
    project.script("app", r#"cd "$2" && exec "$ENGINE" builtin runtime"#);
    let mut command = project.command(&["run", "--filter", "boot", "--app", "app"]);
    command.arg(repository("cases")).env("ENGINE", BINARY).env("RHAIFORM_QUIRKS", "empty-cwd");
    Ran::of(&mut command).exits(0);
    assert!(project.read("report-artifacts/trace.jsonl").contains("; pwd; "));
}

/// Each defect in defects.mjs, with words from the failure that it must cause. Runs are slow, so
/// each has several defects, in the order of their cases. At most one of them needs a full wait to
/// find.
const RUNS: &[&[(&str, &str)]] = &[
    &[("boot:wrong-folder", "the pane's folder")],
    &[("resize:pty-frozen", "the source's width"), ("paste:submits", "output of pasted lines")],
    &[
        ("resize:sibling-frozen", "the sibling's width"),
        ("scrollback:short", "the number of history rows"),
        ("paste:not-bracketed", "output of pasted lines"),
    ],
    &[
        ("split:close-ignored", "the number of panes"),
        ("paste:submits-later", "output of pasted lines"),
        ("close:keeps-running", "did not exit"),
    ],
    &[
        ("split:focus-ignored", "focus after window.focus"),
        ("session:marked-clean", "clean_exit"),
        ("paste:drops-a-line", "the number of pasted lines"),
    ],
    &[
        ("scrollback:other-lines", "its lines in the history"),
        ("session:label-lost", "the restored labels"),
        ("paste:joins-lines", "the number of pasted lines"),
    ],
    &[
        ("session:dead-panes", "the shell did not finish"),
        ("ssh_loop:advertised", "case is owed"),
        ("close:exit-code", "the exit code"),
    ],
    &[
        ("scrollback:one-line-repeated", "the burst's lines"),
        ("paste:refused-yet-written", "what a refused paste wrote"),
    ],
    &[("cjk_roundtrip:decomposed", "what the shell printed")],
];

#[test]
fn a_defect_in_the_runtime_fails_its_own_case_and_no_other() {
    let check = |defects: &[(&str, &str)]| {
        let names: Vec<_> = defects.iter().map(|(name, _)| *name).collect();
        let cases: Vec<_> = names.iter().map(|name| name.split_once(':').unwrap().0).collect();
        let run = Run::of("cases", "/bin/bash", Some(&names.join(",")));
        let output = run.ran.exits(1).text();
        assert_eq!(run.cases_that("failed"), cases, "{names:?}:\n{output}");
        for (case, (name, words)) in cases.iter().zip(defects) {
            let error = run.report["cases"][case]["error"].as_str().unwrap();
            assert!(error.contains(words), "{name}:\n{output}");
        }
    };
    thread::scope(|scope| {
        for defects in RUNS {
            scope.spawn(move || check(defects));
        }
    });
}
