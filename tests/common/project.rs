//! Runs the real binary in a temporary [`Project`] with a clean environment.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_rhaiform");

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A working directory with a space and CJK in its path, and a temporary folder of its own.
pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        for folder in [project.root(), project.temp(), project.0.path().join("home")] {
            fs::create_dir(folder).unwrap();
        }
        project
    }

    /// A project with these files in it.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self::new();
        for (path, contents) in files {
            project.write(path, contents);
        }
        project
    }

    pub fn root(&self) -> PathBuf {
        self.0.path().join("my 项目")
    }

    /// The engine's TMPDIR, which every run must leave empty.
    pub fn temp(&self) -> PathBuf {
        self.0.path().join("tmp")
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// Writes an executable `sh` script.
    #[cfg(unix)]
    pub fn script(&self, path: &str, body: &str) -> PathBuf {
        // Written by a child: a descriptor of ours could leak into another test's fork, and make
        // the file "busy" when it is run.
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let mut writer = Command::new("sh");
        writer
            .args(["-c", r#"printf '#!/bin/sh\n%s\n' "$1" >"$0" && chmod +x "$0""#])
            .arg(&path)
            .arg(body);
        assert!(writer.status().unwrap().success());
        path
    }

    /// Copies a file or folder of this repository to the same place in the project.
    pub fn copy(&self, path: &str) -> &Self {
        self.copy_to(path, path)
    }

    /// Copies a file or folder of this repository to any place in the project.
    pub fn copy_to(&self, path: &str, place: &str) -> &Self {
        for entry in walkdir::WalkDir::new(repository(path)).into_iter().map(Result::unwrap) {
            if entry.file_type().is_file() {
                let inside = entry.path().strip_prefix(repository(path)).unwrap();
                let copy: PathBuf = Path::new(place).iter().chain(inside).collect();
                self.write(copy.to_str().unwrap(), fs::read(entry.path()).unwrap());
            }
        }
        self
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    #[track_caller]
    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    /// Replaces text that must be there.
    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} does not have {old:?}");
        self.write(path, text.replacen(old, new, 1));
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.command_of(BINARY);
        command.args(arguments);
        command
    }

    /// Any program, in the project and with the binary's environment.
    pub fn command_of(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.root()).stdin(Stdio::null());
        // Keeps the variables that npm needs to reach its registry, and drops those that change the
        // engine's output.
        for (name, _) in env::vars_os() {
            let prefixes = [
                "GITHUB_",
                "PEBREL_",
                "NEBULA_",
                "CLICOLOR",
                "NO_COLOR",
                "XDG_",
                "RHAIFORM_QUIRKS",
            ];
            if name == "CI"
                || prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix))
            {
                command.env_remove(name);
            }
        }
        command.env("SHELL", "/bin/bash").env("TMPDIR", self.temp());
        command.env("XDG_CONFIG_HOME", self.0.path().join("home"));
        // Shared by all tests, so that the npm packages are installed once.
        command.env("RHAIFORM_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    pub fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut command = self.command(arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // The command may refuse to start before it has read anything.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        child.wait_with_output().unwrap().into()
    }

    /// Runs `code` as the only case, `t`, and returns the run with the case's part of the report.
    pub fn case(&self, code: &str) -> (Ran, Value) {
        self.write("t.rhai", code);
        let ran = self.run(&["run", "t.rhai"]);
        (ran, self.json("report.json")["cases"]["t"].take())
    }
}

/// A finished command.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.text().contains(text), "{text:?} is not in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn lacks(&self, text: &str) -> &Self {
        assert!(!self.text().contains(text), "{text:?} is in:\n{}", self.text());
        self
    }
}

/// Waits for a condition. The limit is there to end a broken test, not to measure anything.
#[track_caller]
pub fn wait_for(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
