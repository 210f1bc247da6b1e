//! The life of an app: starting the suite's or a private one, ending it, and starting it again.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use rhai::Map;
use rhai::plugin::*;
use serde_json::json;

use super::launch_options::{build_in, launch_with};
use super::waits::{duration, retry};
use crate::data::{ErrorCode, Problem, TargetKind};
use crate::nebula::{Driver, DriverError, EXIT_TIMEOUT, Executable, Launch, Start, shells};
use crate::script::call::Call;
use crate::script::errors::thrown::{Fallible, Thrown, code_of, problem_in};
use crate::script::handles::{App, Window};
use crate::script::limits::WAIT_TIMEOUT;
use crate::script::settings::Target;
use crate::support::deadline::Backoff;

const MAX_PRIVATE_APPS: usize = 32;
/// How long `quit` waits for a program to end. One from a shell's start-up files soon does.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);
/// How long a shell may take to show in its pane's process tree.
const SHELL_TIMEOUT: Duration = Duration::from_secs(2);

#[export_module]
pub(super) mod functions {
    /// Starts a private instance of the app under test, which ends with the case or variant.
    #[rhai_fn(return_raw)]
    pub fn start_app(context: NativeCallContext) -> Fallible<App> {
        start_app_with(context, Map::new())
    }

    /// The same, with options: `settings` (a map), `env` (a map, where `()` removes a variable),
    /// `args`, `session` (the contents of a `session.json` to restore), `files` (a map from paths
    /// in the config folder to text or JSON), `app` (another build, as for `--app`) and `puppets`
    /// (names of programs, which go first on the panes' `PATH`).
    #[rhai_fn(name = "start_app", return_raw)]
    pub fn start_app_with(context: NativeCallContext, options: Map) -> Fallible<App> {
        start_private_app(&Call::of(&context), options)
    }

    /// Kills the app and every process that it started, starts it again with the same config
    /// folder, and waits until it is ready. Ids start over, so using an earlier window, tab or pane
    /// is an error.
    #[rhai_fn(return_raw)]
    pub fn restart(context: NativeCallContext, app: App) -> Fallible {
        let call = Call::of(&context);
        call.note_check();
        app.0.start(&call, Start::Restoring)
    }

    /// Starts an app that has ended, and lets it restore its session from the same config folder.
    #[rhai_fn(return_raw)]
    pub fn start(context: NativeCallContext, app: App) -> Fallible {
        start_with(context, app, Map::new())
    }

    /// The same; with `#{ app: path }` it starts another build, which is an upgrade test. That build
    /// stays for the rest of the case.
    #[rhai_fn(name = "start", return_raw)]
    pub fn start_with(context: NativeCallContext, app: App, options: Map) -> Fallible {
        if app.0.instance("start")?.is_running() {
            let problem = Problem::mistake("the app is still running");
            return Err(problem
                .help("end it first with `quit()`, or use `restart()`, which kills it")
                .into());
        }
        let call = Call::of(&context);
        if let Some(build) = build_in(&call, options)? {
            let before = std::mem::replace(&mut app.0.instance("start")?.launch.executable, build);
            if call.suite().started_app().is_some_and(|shared| shared.is(&app.0)) {
                call.resources().replaced_build.get_or_insert(before);
            }
        }
        restart(context, app)
    }

    /// Ends the app as a user does, by closing its windows. It must exit with code 0 within 5 s.
    /// A program that still runs in a pane after 2 s is an error that names it.
    #[rhai_fn(return_raw)]
    pub fn quit(context: NativeCallContext, app: App) -> Fallible {
        let call = Call::of(&context);
        app.0.instance("quit").map(drop)?;
        for state in app.0.snapshot(&call)?.windows.iter().rev() {
            close_window(&call, &Window::new(&app.0, state.id))?;
        }
        match exit_code(&call, &app, EXIT_TIMEOUT)? {
            0 => Ok(()),
            code => {
                let mut problem = Problem::breakdown("the app did not quit cleanly")
                    .compared("exit code 0", format!("exit code {code}"));
                problem.add_evidence(&crate::support::text::both_ends(&log(app)?));
                Err(problem.help("launch-N.log in the artifacts folder has its output").into())
            }
        }
    }

    /// Kills the app and all that it started, giving it no chance to save.
    #[rhai_fn(return_raw)]
    pub fn kill(context: NativeCallContext, app: App) -> Fallible {
        app.0.instance("kill")?.kill();
        Call::of(&context).note_action();
        Ok(())
    }

    /// Waits for the app's process to end, and returns its exit code. If the app ends with a signal
    /// or an error code and this is not called, the case fails.
    #[rhai_fn(return_raw)]
    pub fn wait_for_exit(context: NativeCallContext, app: App, seconds: Dynamic) -> Fallible<i64> {
        Ok(exit_code(&Call::of(&context), &app, duration(&seconds)?)?.into())
    }

    /// Fails unless this run launched the app. Call it first in a case that restarts the app, so
    /// that under `--attach` the case stops before it changes anything.
    #[rhai_fn(return_raw)]
    pub fn expect_launched(app: App) -> Fallible {
        Ok(app.0.instance("restart or close").map(drop)?)
    }

    /// What the app has written to standard output and standard error so far, in all its launches.
    #[rhai_fn(return_raw)]
    pub fn log(app: App) -> Fallible<String> {
        Ok(app.0.instance("read the output of")?.log())
    }

    /// The folder with the app's settings, `runtime.port` and `session.json`.
    #[rhai_fn(get = "config_dir", pure, return_raw)]
    pub fn config_dir(app: &mut App) -> Fallible<String> {
        let unknown = || {
            Problem::mistake(
                "this instance has ended or was found by its port, so its config folder is unknown",
            )
        };
        let folder = app
            .0
            .config_dir()
            .ok_or_else(|| unknown().help("name the folder: --attach CONFIG_DIR"))?;
        Ok(std::path::absolute(&folder).unwrap_or(folder).display().to_string())
    }

    /// The temporary folder that a launched app's first pane opens in; `()` for any other instance.
    #[rhai_fn(get = "work_dir", pure)]
    pub fn work_dir(app: &mut App) -> Dynamic {
        app.0
            .launched()
            .map_or(Dynamic::UNIT, |instance| instance.work_dir().display().to_string().into())
    }

    /// The path of the program that was launched; `()` for any other instance.
    #[rhai_fn(get = "executable", pure)]
    pub fn executable(app: &mut App) -> Dynamic {
        let program = app
            .0
            .launched()
            .map(|instance| instance.launch.executable.program.display().to_string());
        program.map_or(Dynamic::UNIT, Into::into)
    }

    /// How long the latest launch took to get ready; `()` for any other instance.
    #[rhai_fn(get = "startup_ms", pure)]
    pub fn startup_ms(app: &mut App) -> Dynamic {
        let startup = app.0.launched().and_then(|instance| instance.startup());
        startup.map_or(Dynamic::UNIT, |startup| (startup.as_millis() as i64).into())
    }
}

pub(super) fn start_private_app(call: &Call, options: Map) -> Fallible<App> {
    let (target, is_other_build) = (&call.settings().target, options.contains_key("app"));
    let is_plain = options.is_empty();
    let base = match target.launch() {
        Some(launch) => launch.clone(),
        None if is_other_build => {
            Launch::of(Executable::builtin().map_err(Problem::from)?, Launch::STARTUP_TIMEOUT)
        }
        None => return Err(DriverError::NotLaunched("start a copy of").into()),
    };
    let launch = launch_with(call, base, options)?;
    if call.resources().apps.len() >= MAX_PRIVATE_APPS {
        let problem =
            Problem::mistake(format!("the case is over the limit of {MAX_PRIVATE_APPS} instances"));
        return Err(problem.help("start each in a variant of `each`, with which it ends").into());
    }
    let (start, app) = (launch.first_start(), Driver::prepare(launch)?);
    call.resources().apps.push(app.clone());
    call.clues().last_app = Some(app.clone());
    call.note_check();
    match is_other_build {
        true => app.start(call, start)?,
        false => start_target(call, &app, start, is_plain)?,
    }
    Ok(App(app))
}

/// The runtime behind `app()`, launched on first use.
pub(in crate::script) fn shared_app(call: &Call) -> Fallible<Driver> {
    if let Some(app) = call.intercepted_app() {
        return Ok(app);
    }
    let suite = call.suite();
    if suite.app.get().is_none() {
        // A failed launch is remembered and not retried, unless the script merely ran out of time.
        let app = match reach(call) {
            Err(error) => Err(problem_in(&error).ok_or(error)?),
            Ok(app) => Ok(app),
        };
        let _ = suite.app.set(app);
    }
    let app = suite.app.get().expect("it has just been set").clone().map_err(Thrown::from)?;
    call.clues().last_app.get_or_insert_with(|| app.clone());
    Ok(app)
}

fn reach(call: &Call) -> Fallible<Driver> {
    let target = &call.settings().target;
    match target {
        Target::Attach(live) => {
            let (suite, app) = (call.suite(), Driver::attach(live.clone()));
            suite.announce(TargetKind::Runtime, target.label());
            Ok(app)
        }
        Target::Launch(launch) => {
            let app = Driver::prepare(launch.clone())?;
            start_target(call, &app, Start::Fresh, true)?;
            Ok(app)
        }
    }
}

/// Starts an instance of the build under test, and reports it as a target.
///
/// `is_plain` means that the script gave no options, so the instance should use the run's shell.
fn start_target(call: &Call, app: &Driver, start: Start, is_plain: bool) -> Fallible {
    let (suite, target) = (call.suite(), &call.settings().target);
    suite.announce(TargetKind::Runtime, target.label());
    app.start(call, start)?;
    if let Some(version) = app.launched().and_then(|instance| instance.version()) {
        suite.announce(TargetKind::Version, version);
    }
    // Most cases look up the shell anyway, so an extra request is made only if it may be the wrong
    // one.
    let is_chosen = target.launch().is_some_and(|launch| launch.settings.contains_key("shell"));
    let is_in_doubt =
        is_chosen || target.asked_shell().is_some_and(|shell| which::which(shell).is_err());
    if is_in_doubt && is_plain {
        let (backoff, params) =
            (Backoff::new(SHELL_TIMEOUT), json!({ "pane_id": app.first_pane() }));
        while app.send(&call.deadline(), "pane.procs", &params).is_ok()
            && app.shell().is_none()
            && backoff.pause(&call.deadline())?
        {}
        app.shell().inspect(|&shell| suite.announce(TargetKind::Shell, shell.to_owned()));
    }
    Ok(())
}

/// Closes a window for `quit`. A shell that is still starting counts as busy, so a refusal is final
/// only once the same programs have kept the window open for a while.
fn close_window(call: &Call, window: &Window) -> Fallible {
    let busy_since = RefCell::new((Vec::new(), Instant::now()));
    retry(call, WAIT_TIMEOUT, || {
        let error = match window.request(call, "window.close", json!({})) {
            Ok(_) => return Ok(()),
            // The app may exit before its last reply is out.
            Err(error) if code_of(&error).is_some_and(|code| code.is_disconnect()) => return Ok(()),
            Err(error) => error,
        };
        let is_busy = |problem: &Problem| problem.code == Some(ErrorCode::ConfirmationRequired);
        let Some(mut problem) = problem_in(&error).filter(is_busy) else { return Err(error) };
        let programs = running_programs(call, window)?;
        if programs.is_empty() {
            return Err(error);
        }
        let (earlier, since) = &mut *busy_since.borrow_mut();
        if *earlier != programs {
            (*earlier, *since) = (programs, Instant::now());
        }
        problem.message = format!("the app cannot quit while {}", earlier.join(" and "));
        problem.lasting = since.elapsed() >= BUSY_TIMEOUT;
        Err(problem.help("end the program first, or end the app with `kill()`").into())
    })
}

/// Each program in the window's panes, as "`sleep` runs in pane 2".
fn running_programs(call: &Call, window: &Window) -> Fallible<Vec<String>> {
    let mut running = Vec::new();
    for id in window.state(call)?.panes().map(|pane| pane.id) {
        // A pane that cannot list its processes only goes unnamed.
        let procs = window.pane(id).request(call, "pane.procs", json!({})).unwrap_or_default();
        let programs = shells::programs_in(&procs).into_iter();
        running.extend(programs.map(|program| format!("`{program}` runs in pane {id}")));
    }
    Ok(running)
}

fn exit_code(call: &Call, app: &App, timeout: Duration) -> Fallible<i32> {
    call.note_check();
    let exit = app.0.instance("wait for the end of")?.wait_for_exit(timeout, &call.deadline())?;
    let running = Problem::wrong_answer("the app did not exit")
        .compared(format!("an exit within {} s", timeout.as_secs_f64()), "still running")
        .help("launch-N.log in the artifacts folder has its output");
    Ok(exit.ok_or(running)?.code())
}
