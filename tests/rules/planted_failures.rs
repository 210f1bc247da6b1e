//! A property of every way to run a suite: one planted failure is never green, unless it is the very
//! one that was declared, or a real pass followed it under `--retries`.
//!
//! A new kind of failure joins [`Planted`], and a new way to run or to judge joins [`Suite`].

use std::fs;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::common::toy::toy_project;
use crate::common::{FAILS, PASSES, Project};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Planted {
    WrongValue,
    Crash,
    Mistake,
    DeadSubject,
    DeadPuppet,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Place {
    Case,
    Variant,
    Wait,
    Defer,
}

/// What the case does when it runs a second time.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Later {
    FailsAgain,
    Skips,
    Passes,
}

/// The command whose exit code is checked.
#[derive(Debug, Clone, Copy, PartialEq)]
enum LastStep {
    Run,
    LastFailed,
    Compare,
    Merge,
}

#[derive(Debug, Clone)]
struct Suite {
    planted: Planted,
    place: Place,
    later: Later,
    last_step: LastStep,
    /// The case calls `known_failure`, and has the wrong value that it declares.
    declares: bool,
    ends_in_skip: bool,
    is_tiered: bool,
    is_isolated: bool,
    is_inner: bool,
    retries: bool,
    fails_fast: bool,
}

impl Planted {
    fn code(self) -> &'static str {
        match self {
            Self::WrongValue => FAILS,
            Self::Crash => {
                r#"let pid = app().snapshot().process_id; exec(["sh", "-c", `kill -ABRT ${pid}`]); eventually(|| !is_running(pid));"#
            }
            Self::DeadPuppet => {
                r#"let pid = app().pane().puppet().pid; exec(["sh", "-c", `kill -KILL ${pid}`]); eventually(|| !is_running(pid));"#
            }
            Self::Mistake => r#"read_file("nosuch.txt");"#,
            Self::DeadSubject => {
                r#"matrix(["toy"], ["plain"]).known_held("false", #{ toy: "x" }).compare(highlighter("false"));"#
            }
        }
    }
}

impl Suite {
    fn is_green(&self) -> bool {
        let is_declared =
            self.declares && self.planted == Planted::WrongValue && self.place != Place::Defer;
        is_declared || (self.retries && self.later == Later::Passes)
    }

    fn case(&self) -> String {
        let planted = match (self.place, self.planted.code()) {
            (Place::Wait, code) => format!("eventually(|| {{ {code} true }}, 0.05);"),
            (Place::Defer, code) => format!("defer(|| {{ {code} }});"),
            (Place::Case | Place::Variant, code) => code.into(),
        };
        let first = match (self.declares, self.ends_in_skip) {
            (true, _) => format!(r#"known_failure("declared"); {planted} {FAILS}"#),
            (false, true) => format!(r#"{planted} skip("afterwards");"#),
            (false, false) => planted,
        };
        let later = match self.later {
            Later::FailsAgain => &first,
            Later::Skips => r#"skip("later");"#,
            Later::Passes => "",
        };
        let body = format!(
            r#"{PASSES} if !path_exists("tried") {{ write_file("tried", ""); {first} }} else {{ {later} }}"#
        );
        match self.place {
            Place::Variant => {
                format!(r#"each("n", [1, 2, 3], |n| if n == 2 {{ {body} }} else {{ {PASSES} }});"#)
            }
            _ => body,
        }
    }

    fn folder(&self) -> &'static str {
        if self.is_inner { "matrices/inner" } else { "matrices" }
    }

    fn project(&self) -> Project {
        let (project, folder) = (toy_project(), self.folder());
        let tier = if self.is_tiered { r#"tier("slow", ["planted"]);"# } else { "" };
        let isolation = if self.is_isolated { "isolated();" } else { "" };
        project.write(&format!("{folder}/suite.rhai"), format!("{tier}{isolation}"));
        project.write(&format!("{folder}/planted.rhai"), self.case());
        project.write(&format!("{folder}/sound.rhai"), project.read("matrices/core.rhai"));
        project.write("golden/common.json", r#"{ "schema_version": 1, "required": {} }"#);
        project.write("golden/whitelist.json", r#"{ "volatile": {}, "cross_platform": {} }"#);
        project
    }

    /// Whether the last step was green, and all that the steps printed.
    fn run(&self) -> (bool, String) {
        let (project, mut log) = (self.project(), String::new());
        let mut run = |line: &str| {
            let ran = project.line(line);
            log += &format!("$ rhaiform {line}\n{}", ran.text());
            ran.code == Some(0)
        };
        let flags = [
            (self.retries, " --retries 1"),
            (self.fails_fast, " --fail-fast"),
            (self.is_isolated, " --jobs 2"),
        ];
        let flags =
            String::from_iter(flags.iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| *flag));
        let tier = if self.is_tiered { " --tier slow" } else { "" };
        let one_suite = format!("run {}{flags}{tier}", self.folder());

        let is_green = match self.last_step {
            LastStep::Run => run(&format!("run{flags}{tier}")),
            LastStep::LastFailed => {
                run(&format!("run{flags}{tier}"));
                let _ = fs::remove_file(project.path(self.folder()).join("tried"));
                run(&format!("run{flags} --last-failed"))
            }
            LastStep::Compare => {
                run(&one_suite);
                run("compare report.json report.json --golden-dir golden")
            }
            LastStep::Merge => {
                run(&format!("{one_suite} --shard 1/2 --output 1.json"));
                run(&format!("{one_suite} --shard 2/2 --output 2.json"));
                run("merge 1.json 2.json")
            }
        };
        (is_green, log)
    }
}

fn any_suite() -> impl Strategy<Value = Suite> {
    let choices = (
        select(&[
            Planted::WrongValue,
            Planted::Crash,
            Planted::Mistake,
            Planted::DeadSubject,
            Planted::DeadPuppet,
        ]),
        select(&[Place::Case, Place::Variant, Place::Wait, Place::Defer]),
        select(&[Later::FailsAgain, Later::Skips, Later::Passes]),
        select(&[LastStep::Run, LastStep::LastFailed, LastStep::Compare, LastStep::Merge]),
        any::<[bool; 7]>(),
    );
    choices.prop_map(|(planted, place, later, last_step, switches)| {
        let [declares, ends_in_skip, is_tiered, is_isolated, is_inner, retries, fails_fast] =
            switches;
        Suite {
            planted,
            place,
            later,
            last_step,
            declares,
            ends_in_skip,
            is_tiered,
            is_isolated,
            is_inner,
            retries,
            fails_fast,
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: crate::common::property_cases(96), rng_seed: RngSeed::Fixed(17), failure_persistence: None, max_shrink_iters: 64, ..ProptestConfig::default() })]

    #[test]
    fn a_planted_failure_is_green_only_if_it_was_declared_or_a_retry_passed(suite in any_suite()) {
        let (is_green, log) = suite.run();
        prop_assert_eq!(is_green, suite.is_green(), "{}\n{}", suite.case(), log);
    }
}
