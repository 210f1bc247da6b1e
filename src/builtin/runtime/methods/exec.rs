//! `pane.exec` runs a program in a pane's folder and environment, with no shell or TTY.

use std::borrow::Cow;
use std::io;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncReadExt};

use super::Reply;
use super::params::{MAX_TEXT_BYTES, TimeoutMs, Within, check_text, require};
use crate::Deadline;
use crate::builtin::runtime::app::App;
use crate::builtin::runtime::error::{ApiError, Result};
use crate::process::{Child, ProcessExit};
use crate::support::deadline::BACKGROUND;
use crate::support::files::MIB;

const MAX_ARGUMENTS: usize = 256;
/// How long to wait for the output pipes to close after the process tree has been killed.
const PIPE_CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Exec {
    window_id: Option<u64>,
    pane_id: u64,
    argv: Vec<String>,
    #[serde(default)]
    timeout_ms: TimeoutMs,
    #[serde(default)]
    max_output_bytes: Within<{ 16 * MIB }, MIB>,
}

pub(super) fn exec(app: &App, params: Exec) -> Result<Reply> {
    let Exec { window_id, pane_id, argv, timeout_ms, max_output_bytes: Within(keep) } = params;
    check_argv(&argv)?;
    let (window_id, cwd, variables) = app.read(|workspace| {
        workspace.place(window_id, pane_id).map(|at| {
            let cwd = &workspace.pane(at).cwd;
            (at.window_id, cwd.clone(), workspace.spawner.launcher.variables(pane_id, cwd))
        })
    })?;
    if !cwd.is_dir() {
        let message = format!("the pane's folder {} is gone", cwd.display());
        return Err(ApiError::new("exec_cwd_unavailable", message));
    }
    let mut command = Command::new(&argv[0]);
    command.args(&argv[1..]).current_dir(&cwd).envs(variables);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());

    let started = Instant::now();
    let Output { exit_code, stdout, stderr } =
        app.run_cancellable(timeout_ms.duration(), |deadline| Output::of(command, keep, deadline))?;
    Ok(Reply::json(&json!({
        "window_id": window_id,
        "pane_id": pane_id,
        "argv": argv,
        "execution": { "environment": "host", "cwd": cwd.to_string_lossy() },
        "exit_code": exit_code,
        "success": exit_code == Some(0),
        "timed_out": exit_code.is_none(),
        "duration_ms": started.elapsed().as_millis() as u64,
        "stdout": stdout.text(),
        "stderr": stderr.text(),
        "stdout_is_tty": false,
        "stderr_is_tty": false,
        "capture": { "stdout": stdout.summary(), "stderr": stderr.summary() },
    })))
}

fn check_argv(argv: &[String]) -> Result<()> {
    require((1..=MAX_ARGUMENTS).contains(&argv.len()), "`argv` must have 1 to 256 items")?;
    require(!argv[0].trim().is_empty(), "the program is blank")?;
    check_text("argv[0]", &argv[0], MAX_TEXT_BYTES, "")?;
    require(!argv.iter().any(|item| item.contains('\0')), "`argv` may not contain NUL")?;
    let bytes: usize = argv.iter().map(|item| item.len() + 1).sum();
    require(bytes <= MAX_TEXT_BYTES, "`argv` is over 32768 bytes")
}

struct Output {
    /// This is `None` after a timeout.
    exit_code: Option<i32>,
    stdout: Stream,
    stderr: Stream,
}

impl Output {
    /// Runs `command` until it exits or the deadline passes, then kills everything that it started.
    fn of(command: Command, keep: usize, deadline: &Deadline) -> Result<Self> {
        let mut child =
            Child::spawn(command).map_err(|error| ApiError::new("exec_spawn_failed", error))?;
        let stdout = BACKGROUND.spawn(Stream::drain(child.pipes.stdout.take(), keep));
        let stderr = BACKGROUND.spawn(Stream::drain(child.pipes.stderr.take(), keep));
        let exit = deadline.block_on(child.wait()).ok().transpose();
        child.stop();
        let exit = exit.map_err(|error| ApiError::new("exec_wait_failed", error))?;

        let streams = Deadline::after(PIPE_CLOSE_TIMEOUT)
            .block_on(async { io::Result::Ok((stdout.await??, stderr.await??)) })
            .unwrap_or_else(|_| Err(io::Error::other("an output stream was never closed")));
        let (stdout, stderr) =
            streams.map_err(|error| ApiError::new("exec_capture_failed", error))?;
        Ok(Self { exit_code: exit.map(ProcessExit::code), stdout, stderr })
    }
}

/// The first bytes of an output stream, and its total length.
#[derive(Default)]
struct Stream {
    kept: Vec<u8>,
    total_bytes: u64,
}

impl Stream {
    async fn drain(pipe: Option<impl AsyncRead + Unpin>, keep: usize) -> io::Result<Self> {
        let Some(mut pipe) = pipe else { return Ok(Self::default()) };
        let mut kept = Vec::new();
        (&mut pipe).take(keep as u64).read_to_end(&mut kept).await?;
        let dropped = tokio::io::copy(&mut pipe, &mut tokio::io::sink()).await?;
        Ok(Self { total_bytes: kept.len() as u64 + dropped, kept })
    }

    fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.kept)
    }

    fn summary(&self) -> Value {
        json!({
            "encoding": if str::from_utf8(&self.kept).is_ok() { "utf-8" } else { "utf-8-lossy" },
            "total_bytes": self.total_bytes,
            "captured_bytes": self.kept.len(),
            "truncated": self.total_bytes > self.kept.len() as u64,
        })
    }
}
