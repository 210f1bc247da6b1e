//! Short ways to say which verdict a script must get.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use crate::common::{BINARY, Project, Ran};

/// A case that checks something, and passes.
pub const PASSES: &str = "expect(1).to_equal(1);";
pub const FAILS: &str = r#"expect(1, "the answer").to_equal(2);"#;
/// A case that passes with a warning.
pub const WARNS: &str = "expect(1).to_equal(1); exit(0);";
/// A case that passes, on the app.
pub const USES_APP: &str = "expect(app().panes()).to_have_length(1);";

/// Checks every row, and names all those that fail and not only the first.
#[track_caller]
pub fn each<Row: Copy + Debug>(rows: &[Row], check: impl Fn(Row)) {
    let fails = |row: &&Row| catch_unwind(AssertUnwindSafe(|| check(**row))).is_err();
    let failed: Vec<_> = rows.iter().filter(fails).collect();
    assert!(failed.is_empty(), "{} of {} rows failed: {failed:#?}", failed.len(), rows.len());
}

/// How many inputs a slow property test tries, unless `PROPTEST_CASES` asks for another number.
pub fn property_cases(usual: u32) -> u32 {
    std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(usual)
}

/// The script fails as a case.
#[track_caller]
pub fn fails(code: &str) -> Ran {
    let (ran, case) = Project::new().case(code);
    ran.exits(1);
    assert_eq!(case["status"], "failed");
    ran
}

/// The script passes as a case, with no warning.
#[track_caller]
pub fn passes(code: &str) {
    let project = Project::with(&[("t.rhai", code)]);
    project.run(&["run", "t.rhai"]).exits(0).lacks("warning");
    assert_eq!(project.json("report.json")["cases"]["t"]["status"], "passed");
}

impl Project {
    /// Runs a command line whose arguments have no spaces.
    pub fn line(&self, line: &str) -> Ran {
        self.run(&Vec::from_iter(line.split(' ')))
    }

    /// Runs a line of `sh`, in which `"$0"` is the binary.
    pub fn shell(&self, line: &str) -> Ran {
        let mut shell = self.command_of("sh");
        Ran::of(shell.args(["-c", line, BINARY]))
    }

    /// The command is green with a warning that has these words, and red under `--strict`.
    #[track_caller]
    pub fn warns(&self, line: &str, words: &[&str]) {
        let lenient = self.line(line);
        lenient.exits(0).says("warning");
        for word in words {
            lenient.says(word);
        }
        self.line(&format!("{line} --strict")).exits(1);
    }

    /// Writes an app that is the built-in runtime, started by a script. `RUNTIME` stands for it.
    pub fn app(&self, path: &str, body: &str) -> PathBuf {
        let runtime = format!(r#"'{}' builtin runtime "$@""#, BINARY);
        self.script(path, &body.replace("RUNTIME", &runtime))
    }

    /// Each case of `report.json`, as "name status".
    pub fn verdicts(&self) -> Vec<String> {
        let report = self.json("report.json");
        let cases = report["cases"].as_object().unwrap().iter();
        cases.map(|(name, case)| format!("{name} {}", case["status"].as_str().unwrap())).collect()
    }

    /// Gives the suite `cases` golden rules, and requires these entries in `common.json`.
    pub fn add_goldens(&self, required: &str) -> &Self {
        let declared = std::fs::read_to_string(self.path("cases/suite.rhai")).unwrap_or_default();
        self.write("cases/suite.rhai", declared + r#"goldens("../golden");"#);
        self.write(
            "golden/common.json",
            format!(r#"{{ "schema_version": 1, "required": {{ {required} }} }}"#),
        );
        self.write(
            "golden/whitelist.json",
            r#"{ "volatile": { "cases.*_ms": "time" }, "cross_platform": {} }"#,
        );
        self
    }

    /// Runs a command line with every output on. The command's own come first, then JUnit, the
    /// page and GitHub's summary.
    pub fn with_every_output(&self, line: &str) -> (Ran, [String; 3]) {
        let line = format!("{line} --junit junit.xml --html page.html");
        let mut command = self.command(&Vec::from_iter(line.split(' ')));
        command
            .env("GITHUB_ACTIONS", "true")
            .env("GITHUB_STEP_SUMMARY", self.write("summary.md", ""));
        let ran = Ran::of(&mut command);
        let marks = [("&#91;", "["), ("&#93;", "]"), ("&#95;", "_")];
        let summary = marks
            .iter()
            .fold(self.read("summary.md"), |text, (code, mark)| text.replace(code, mark));
        (ran, [self.read("junit.xml"), self.read("page.html"), summary])
    }

    /// Each test of `junit.xml`, as "class/name" and the tag that says how it ended.
    pub fn junit_tests(&self) -> Vec<(String, String)> {
        let xml = self.read("junit.xml");
        let document = roxmltree::Document::parse(&xml).unwrap();
        let describe = |test: roxmltree::Node| {
            let name = ["classname", "name"].map(|key| test.attribute(key).unwrap()).join("/");
            let mut tags = test.children().map(|child| child.tag_name().name());
            let ending = tags.find(|tag| ["failure", "error", "skipped"].contains(tag));
            (name, ending.unwrap_or("passed").to_owned())
        };
        document.descendants().filter(|node| node.has_tag_name("testcase")).map(describe).collect()
    }

    /// The text of each file under a folder.
    pub fn texts_under(&self, folder: &str) -> Vec<String> {
        let entries = walkdir::WalkDir::new(self.path(folder)).into_iter().flatten();
        entries.filter_map(|entry| std::fs::read_to_string(entry.path()).ok()).collect()
    }
}
