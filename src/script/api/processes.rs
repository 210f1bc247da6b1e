//! Other programs: run to the end, or as a [`Process`] that ends with the script.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::rc::Rc;

use rhai::plugin::*;
use rhai::{Array, Map};

use super::data::regex;
use crate::data::Problem;
use crate::nebula::{Driver, Executable, ExternalInstance, isolation};
use crate::process;
use crate::process::Running;
use crate::script::call::Call;
use crate::script::errors::thrown::Fallible;
use crate::script::handles::Process;
use crate::script::json;
use crate::script::limits::WAIT_TIMEOUT;
use crate::script::settings::Target;
use crate::support::blame::Blame;
use crate::support::deadline::Backoff;
use crate::support::{files, text};

/// This is limited because stopping each program scans the whole process table.
const MAX_RUNNING: usize = 64;

#[derive(serde::Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct ProgramOptions {
    env: BTreeMap<String, Option<String>>,
    cwd: String,
    stdin: String,
}

#[export_module]
pub(super) mod functions {
    /// Runs a program to its end, with no shell, in the script's folder, and returns
    /// `#{ code, stdout, stderr }`. Whatever it leaves running is stopped.
    #[rhai_fn(return_raw)]
    pub fn exec(context: NativeCallContext, argv: Array) -> Fallible<Dynamic> {
        exec_with(context, argv, Map::new())
    }

    /// The same, with any of `env` (a map, where `()` removes a variable), `cwd` and `stdin`.
    #[rhai_fn(name = "exec", return_raw)]
    pub fn exec_with(context: NativeCallContext, argv: Array, options: Map) -> Fallible<Dynamic> {
        let call = Call::of(&context);
        let (command, stdin) = command(&call, argv, options)?;
        Ok(json::to_dynamic(&process::run(command, &stdin, &call.deadline())?))
    }

    /// Starts a program and returns at once. It ends with the case, as does all that it starts,
    /// and its output is kept in the artifacts.
    #[rhai_fn(return_raw)]
    pub fn launch(context: NativeCallContext, argv: Array) -> Fallible<Process> {
        launch_with(context, argv, Map::new())
    }

    /// The same, with the options of `exec`.
    #[rhai_fn(name = "launch", return_raw)]
    pub fn launch_with(context: NativeCallContext, argv: Array, options: Map) -> Fallible<Process> {
        let call = Call::of(&context);
        let (command, stdin) = command(&call, argv, options)?;
        if call.resources().processes.iter().cloned().map(is_running).filter(|&runs| runs).count()
            >= MAX_RUNNING
        {
            let problem = Problem::mistake(format!(
                "the script is over the limit of {MAX_RUNNING} programs at once"
            ));
            return Err(problem.help("`kill` or `wait` for those that it has done with").into());
        }
        let process = Process(Rc::new(Running::start(command, &stdin)?.into()));
        call.resources().processes.push(process.clone());
        Ok(process)
    }

    /// The process id.
    #[rhai_fn(get = "pid", pure)]
    pub fn pid(process: &mut Process) -> i64 {
        process.0.borrow().child.pid().into()
    }

    /// Whether the program is still running.
    pub fn is_running(process: Process) -> bool {
        process.0.borrow_mut().child.exit().is_none()
    }

    /// Whether a process on this machine, such as one from `pane.procs()`, is still running. A
    /// zombie counts as ended.
    #[rhai_fn(name = "is_running")]
    pub fn is_pid_running(pid: i64) -> bool {
        u32::try_from(pid).is_ok_and(crate::process::is_running)
    }

    /// What it has written to standard output so far.
    #[rhai_fn(return_raw)]
    pub fn stdout(process: Process) -> Fallible<String> {
        Ok(process.check_limits().map(|()| process.0.borrow().stdout.text())?)
    }

    /// What it has written to standard error so far.
    #[rhai_fn(return_raw)]
    pub fn stderr(process: Process) -> Fallible<String> {
        Ok(process.check_limits().map(|()| process.0.borrow().stderr.text())?)
    }

    /// Waits up to 10 s for a whole line, on either stream, in which the regular expression is
    /// found, and returns that line.
    #[rhai_fn(return_raw)]
    pub fn wait_for_line(
        context: NativeCallContext,
        process: Process,
        pattern: &str,
    ) -> Fallible<String> {
        let (call, regex) = (Call::of(&context), regex(pattern)?);
        call.note_check();
        let backoff = Backoff::new(WAIT_TIMEOUT);
        loop {
            let exit = process.0.borrow_mut().child.exit();
            let running = process.0.borrow();
            running.check_limits()?;
            let streams = [&running.stdout, &running.stderr].map(|stream| match exit {
                Some(_) => stream.final_text(),
                None => stream.text(),
            });
            let lines = streams.iter().flat_map(|text| text.split_inclusive('\n'));
            let mut whole = lines
                .filter(|line| line.ends_with('\n') || exit.is_some())
                .map(|line| line.trim_end_matches(['\r', '\n']));
            if let Some(line) = whole.find(|line| regex.is_match(line)) {
                return Ok(line.to_owned());
            }
            // What it started may still be writing to the same streams.
            let is_over =
                exit.is_some() && running.stdout.has_ended() && running.stderr.has_ended();
            if is_over || !backoff.pause(&call.deadline())? {
                let state = exit
                    .map_or("it is still running".into(), |exit| format!("it ended with {exit}"));
                let has_failed = exit.is_some_and(|exit| exit.code() != 0);
                let problem = Problem::blaming(
                    if has_failed { Blame::Breakdown } else { Blame::WrongAnswer },
                    format!("the program wrote no line that matches `{pattern}`; {state}"),
                );
                let evidence = Some(text::both_ends(&streams.concat()));
                return Err(Problem { evidence, ..problem }
                    .help("its output, if any, is shown above")
                    .into());
            }
        }
    }

    /// Waits for the program to end, and returns `#{ code, stdout, stderr }`.
    #[rhai_fn(return_raw)]
    pub fn wait(context: NativeCallContext, process: Process) -> Fallible<Dynamic> {
        Ok(json::to_dynamic(&process.0.borrow_mut().finish(&Call::of(&context).deadline())?))
    }

    /// Kills the program and all that it started.
    pub fn kill(process: Process) {
        process.stop();
    }
}

fn command(call: &Call, argv: Array, options: Map) -> Fallible<(Command, String)> {
    call.before_side_effect()?;
    let ProgramOptions { env, cwd, stdin } = json::options(options, "the options of a program")?;
    let is_word =
        |item: &Dynamic| item.is_string() || item.is_char() || item.is_int() || item.is_float();
    let Some((program, arguments)) = argv.split_first().filter(|_| argv.iter().all(is_word)) else {
        let help = "write it like [\"git\", \"status\"]";
        return Err(Problem::mistake("a command is an array of strings, with the program first")
            .help(help)
            .into());
    };
    let folder = call.path(&cwd);
    if !folder.is_dir() {
        return Err(Problem::mistake(format!("the `cwd` {} is not a folder", folder.display()))
            .help("a relative path starts from the folder of the script that names it")
            .into());
    }
    let program = program.to_string();
    let mut command = Command::new(if program.contains(std::path::is_separator) {
        call.path(&program)
    } else if cfg!(windows) {
        // Windows itself would look only for an .exe, and so miss `npm.cmd`.
        let own = env.iter().find(|(name, _)| name.eq_ignore_ascii_case("PATH"));
        let path = own.map_or(std::env::var_os("PATH"), |(_, path)| path.clone().map(Into::into));
        which::which_in(&program, path, &folder).unwrap_or_else(|_| program.into())
    } else {
        program.into()
    });
    command.args(arguments.iter().map(ToString::to_string)).current_dir(folder);
    isolate(call, &mut command, env.contains_key("HOME"))?;
    for (name, value) in env {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    call.note_action();
    Ok((command, stdin))
}

/// Keeps a program from finding the user's own terminal, unless that is what `--attach` named.
fn isolate(call: &Call, command: &mut Command, is_given_a_home: bool) -> Fallible {
    let launch = match &call.settings().target {
        Target::Attach(ExternalInstance { config_dir: None, .. }) => return Ok(()),
        Target::Attach(ExternalInstance { config_dir: Some(folder), .. }) => {
            isolation::remove_outer_terminal_variables(command);
            isolation::use_config_dir(command, &files::real_path_or_same(folder));
            return Ok(());
        }
        Target::Launch(launch) => launch,
    };
    isolation::remove_outer_terminal_variables(command);

    // Without those variables, Nebula's own client looks for an instance in the home folder.
    let program = Path::new(command.get_program());
    let is_private_app =
        |app: &Driver| app.launched().is_some_and(|it| it.launch.executable.program == program);
    let is_app = launch.executable.program == program
        || Executable::has_product_name(program)
        || call.resources().apps.iter().any(is_private_app);
    if is_app && !is_given_a_home {
        let home = process::scratch_dir()?;
        isolation::use_home(command, home.path());
        call.resources().folders.push(home);
    }
    Ok(())
}
