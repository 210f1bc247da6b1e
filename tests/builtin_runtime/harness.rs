//! A [`Runtime`] process in a [`Home`] of its own, and the few calls that every test makes.

use std::fmt::Debug;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const TIMEOUT: Duration = Duration::from_secs(30);

/// Polls until the value is `wanted`, and returns it.
#[track_caller]
pub fn until<T: Debug>(mut look: impl FnMut() -> T, wanted: impl Fn(&T) -> bool) -> T {
    let started = Instant::now();
    loop {
        let seen = look();
        if wanted(&seen) {
            return seen;
        }
        assert!(started.elapsed() < TIMEOUT, "gave up waiting; last saw {seen:?}");
        thread::sleep(Duration::from_millis(2));
    }
}

/// Zombies do not count: an orphan's may never be collected in a container.
pub fn is_running(pid: u64) -> bool {
    let mut system = sysinfo::System::new().unwrap();
    let pid = sysinfo::Pid::from_u32(pid as u32);
    system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[pid]), true);
    system.process(pid).is_some_and(|found| found.status() != sysinfo::ProcessStatus::Zombie)
}

/// A temporary folder that is the home, the config folder and the working directory at once.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        dunce::canonicalize(self.0.path()).unwrap().join(name).components().collect()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn folder(&self, name: &str) -> String {
        fs::create_dir(self.path(name)).unwrap();
        self.path(name).display().to_string()
    }

    /// `session.json`, or null.
    pub fn session(&self) -> Value {
        let text = fs::read_to_string(self.path("session.json"));
        text.map_or(Value::Null, |text| serde_json::from_str(&text).unwrap())
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rhaiform"));
        command.args(["builtin", "runtime"]).current_dir(self.path("")).stdin(Stdio::null());
        command.env_clear().env("PATH", env::var_os("PATH").unwrap()).env("SHELL", "/bin/bash");
        command.env("HOME", self.path("")).env("PEBREL_CONFIG_DIR", self.path(""));
        command
    }

    pub fn start(&self, args: &[&str]) -> Runtime {
        Runtime::spawn(self.command().args(args), self.path("runtime.port"))
    }
}

pub struct Runtime {
    pub process: Child,
    pub port: u16,
    pub token: String,
    _home: Option<Home>,
}

impl Runtime {
    /// A fresh runtime whose pane 1 is at its prompt.
    pub fn start() -> Self {
        let home = Home::new();
        let mut runtime = home.start(&[]);
        runtime._home = Some(home);
        runtime
    }

    pub fn spawn(command: &mut Command, port_file: PathBuf) -> Self {
        let read = || fs::read_to_string(&port_file).unwrap_or_default();
        let stale = read();
        let process = command.spawn().unwrap();
        let mut runtime = Self { process, port: 0, token: String::new(), _home: None };
        let line = until(read, |line| *line != stale);
        let fields: Vec<&str> = line.split(' ').collect();
        (runtime.port, runtime.token) = (fields[0].parse().unwrap(), fields[1].to_owned());
        runtime.await_prompt(1);
        runtime
    }

    pub fn envelope(&self, method: &str, params: Value) -> Value {
        json!({
            "protocol": "nebula.runtime", "version": 1, "id": "t1",
            "token": self.token, "method": method, "params": params,
        })
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream
    }

    /// Sends a request now, and reads its frames on demand.
    pub fn open(&self, method: &str, params: Value) -> impl Iterator<Item = Value> + use<> {
        let mut stream = self.connect();
        stream.write_all(format!("{}\n", self.envelope(method, params)).as_bytes()).unwrap();
        BufReader::new(stream).lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap())
    }

    pub fn reply(&self, method: &str, params: Value) -> Value {
        self.open(method, params).next().expect("a reply")
    }

    #[track_caller]
    pub fn call(&self, method: &str, params: Value) -> Value {
        let mut reply = self.reply(method, params);
        assert_eq!(reply["ok"], true, "{method}: {reply}");
        reply["result"].take()
    }

    /// Expects the error `code`, and gives its details.
    #[track_caller]
    pub fn refused(&self, code: &str, method: &str, params: Value) -> Value {
        let mut reply = self.reply(method, params.clone());
        assert_eq!(reply["error"]["code"], code, "{method} {params:.200}: {reply}");
        reply["error"]["details"].take()
    }

    pub fn snapshot(&self) -> Value {
        self.call("runtime.snapshot", json!({}))
    }

    /// A tab of the first window.
    pub fn tab(&self, index: usize) -> Value {
        self.snapshot()["windows"][0]["tabs"][index].take()
    }

    /// Calls a method that makes a pane, and gives its id once it is at its prompt.
    pub fn new_pane(&self, method: &str, params: Value) -> u64 {
        let pane = self.call(method, params)["action"]["pane_id"].as_u64().unwrap();
        self.await_prompt(pane);
        pane
    }

    pub fn split(&self, pane: u64, direction: &str) -> u64 {
        self.new_pane("pane.split", json!({ "pane_id": pane, "direction": direction }))
    }

    pub fn text(&self, pane: u64) -> String {
        self.call("pane.read", json!({ "pane_id": pane }))["text"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn await_text(&self, pane: u64, wanted: &str) -> String {
        until(|| self.text(pane), |text| text.contains(wanted))
    }

    pub fn await_prompt(&self, pane: u64) {
        until(|| self.text(pane), |text| text.trim_end().ends_with(['$', '#']));
    }

    pub fn prompt(&self, pane: u64, text: &str) -> Value {
        self.call("pane.prompt", json!({ "pane_id": pane, "text": text }))
    }

    /// Runs a command to its end and the next prompt, and gives the pane's text.
    pub fn run(&self, pane: u64, command: &str) -> String {
        self.call("pane.run", json!({ "pane_id": pane, "command": command }));
        self.await_prompt(pane);
        self.text(pane)
    }

    pub fn interrupt(&self, pane: u64) {
        let params = json!({ "pane_id": pane, "key": "c", "modifiers": { "control": true } });
        self.call("pane.send_key", params);
    }

    /// The process tree of a pane, once `program` is in it.
    pub fn await_program(&self, pane: u64, program: &str) -> Value {
        let has_it = |tree: &Value| {
            tree["processes"].as_array().unwrap().iter().any(|p| p["display_name"] == program)
        };
        until(|| self.call("pane.procs", json!({ "pane_id": pane })), has_it)
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.process.id() as i32), signal).unwrap();
    }

    /// The exit code, or `None` after a fatal signal.
    pub fn await_exit(&mut self) -> Option<i32> {
        until(|| self.process.try_wait().unwrap(), Option::is_some).unwrap().code()
    }
}

impl Drop for Runtime {
    /// The PTYs close with the process, which hangs up on the shells and their jobs.
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
