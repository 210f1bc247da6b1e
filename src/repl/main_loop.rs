//! The [`Repl`]'s loop and its `:commands`.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::json;

use super::commands::COMMANDS;
use super::editor::{Members, Vocabulary};
use super::input::Input;
use super::inspect::{EventPrinter, show_screen};
use super::pretty::pretty;
use super::transcript::Transcript;
use crate::Deadline;
use crate::data::{Activity, CaseEvent, Problem, Source, Verdict};
use crate::nebula::DriverError;
use crate::report::draw_failure;
use crate::script::{Catalog, Console, Entered, Settings};
use crate::support::json::items;
use crate::support::output::{BAD, FAINT, NOTABLE, say};
use crate::support::suggest::did_you_mean;
use crate::support::{files, output, text};

pub(crate) struct Repl {
    console: Console,
    catalog: Catalog,
    transcript: Transcript,
    settings: Settings,
    suite: PathBuf,
    /// The methods that the target advertises.
    methods: Vec<String>,
    entries: usize,
    /// This is set while `:events` is on for piped input. It prints the changes after each entry.
    event_printer: Option<EventPrinter>,
}

impl Repl {
    /// Connects to the runtime, imports the modules in the `lib` folder of `suite`, and prints a
    /// banner.
    pub(crate) fn start(settings: Settings, suite: &Path) -> Result<Self, Box<Problem>> {
        let console = Console::start(&settings, &working_dir(), show_event)?;
        let description = console.app.request(
            &settings.interrupt.deadline(Duration::MAX),
            "runtime.describe",
            &json!({}),
        );
        let description = description.map_err(Problem::from)?;
        let methods = items(&description["capabilities"])
            .filter_map(|method| Some(method.as_str()?.to_owned()));
        let mut repl = Self {
            catalog: console.catalog(),
            console,
            transcript: Transcript::new(suite),
            suite: suite.to_owned(),
            methods: methods.collect(),
            settings,
            entries: 0,
            event_printer: None,
        };
        let mut modules = files::list(&suite.join("lib"), "rhai").unwrap_or_default();
        modules.retain(|module| {
            let import = repl.transcript.preload(module);
            repl.enter(source_without_file("the REPL".into(), import)).is_some()
        });
        let modules = Vec::from_iter(modules.iter().map(|module| files::stem(module))).join(", ");
        let modules = if modules.is_empty() { modules } else { format!(" Modules: {modules}.") };
        let (target, version) =
            (repl.settings.target.label(), description["app_version"].as_str().unwrap_or("?"));
        let banner = format!("app() is {target}, version {version}.\nTry :help.{modules}");
        say(format!("{FAINT}{}{FAINT:#}", text::visible(&banner)));
        Ok(repl)
    }

    pub(crate) fn run(mut self) -> io::Result<()> {
        let interrupt = self.settings.interrupt.clone();
        let mut input = Input::open(self.vocabulary(), &interrupt);
        let ended = loop {
            input.set_own_names(self.console.own_names(), self.members());
            match input.next_entry() {
                Ok(Some(entry)) if self.handle(entry.trim(), input.is_terminal()) => {
                    interrupt.clear()
                }
                other => break other.map(drop),
            }
        };
        self.finish();
        ended
    }

    fn finish(self) {
        if let Some(failure) = self.console.finish() {
            say(draw_failure(&failure, output::has_colour()));
        }
    }

    fn vocabulary(&self) -> Vocabulary {
        let functions =
            self.catalog.names().map(|name| (name.to_owned(), self.catalog.summary(name)));
        Vocabulary {
            functions: functions.collect(),
            methods: self.methods.clone(),
            own_names: Vec::new(),
            members: self.members(),
        }
    }

    fn members(&self) -> Members {
        let calls = self.catalog.handle_results();
        let calls = calls.map(|(function, result)| (format!("{function}()"), result.to_owned()));
        let receivers = calls.chain(self.console.variable_types());
        let members = receivers.filter_map(|(receiver, type_name)| {
            Some((receiver, self.catalog.members_of(&type_name)?))
        });
        members.collect()
    }

    /// Returns whether the REPL should continue.
    fn handle(&mut self, entry: &str, is_terminal: bool) -> bool {
        let (command, argument) = entry
            .split_once(char::is_whitespace)
            .map_or((entry, ""), |(command, rest)| (command, rest.trim()));
        match command {
            "" => {}
            ":quit" | ":q" | ":exit" => return false,
            ":help" => self.help(argument),
            ":screen" => self.screen(argument),
            ":events" => self.events(argument, is_terminal),
            ":save" => self.save(argument),
            ":load" => self.load(argument),
            ":undo" => self.undo(),
            ":reset" => self.reset(),
            _ if command.starts_with(':') => {
                let hint = did_you_mean(command, COMMANDS.iter().map(|(name, _)| name));
                print_error(format!("there is no command {command}{hint}"));
            }
            _ => self.evaluate(entry),
        }
        self.print_pending_events();
        true
    }

    fn evaluate(&mut self, entry: &str) {
        let code = self.transcript.with_imports_resolved(entry);
        self.entries += 1;
        if let Some(Entered { value, .. }) =
            self.enter(source_without_file(format!("entry {}", self.entries), code.clone()))
        {
            match value.as_bool() {
                Some(answer) => self.transcript.push_boolean(&code, answer),
                None => self.transcript.push(&code),
            }
            if !value.is_null() {
                say(pretty(&value));
            }
        }
    }

    /// Runs code. If it does not succeed, prints why and returns `None`.
    fn enter(&mut self, source: Source) -> Option<Entered> {
        let entered = self.console.enter(source);
        entered
            .warnings
            .iter()
            .for_each(|warning| say(draw_failure(warning, output::has_colour()).trim_end()));
        match &entered.verdict {
            // Start a new line, because the terminal has echoed ^C.
            _ if self.settings.interrupt.is_raised() => {
                say(format!("\n{NOTABLE}interrupted{NOTABLE:#}"))
            }
            Verdict::Passed => return Some(entered),
            Verdict::Skipped(reason) => {
                say(format!("{NOTABLE}skipped{NOTABLE:#}: {}", text::visible(&reason.to_string())))
            }
            Verdict::Failed(failure) | Verdict::KnownFailure { failure, .. } => {
                say(draw_failure(failure, output::has_colour()).trim_end())
            }
        }
        None
    }

    fn help(&self, name: &str) {
        let name = name.trim_end_matches("()");
        if name.is_empty() {
            say(
                "Type Rhai as in a case, such as:  let pane = app().pane();  shell::output(pane, \"ls\")",
            );
            say("Tab completes, Ctrl-R searches the history, and Ctrl-C ends the current entry.");
            COMMANDS.iter().for_each(|(command, help)| say(format!("  {command} {help}")));
        } else if let Some(help) =
            self.console.module_help(name).or_else(|| self.catalog.help(name))
        {
            say(text::visible(help.trim_end()));
        } else {
            let own = self.console.own_names();
            let hint =
                did_you_mean(name, self.catalog.names().chain(own.iter().map(String::as_str)));
            print_error(format!("there is no help on `{name}`{hint}"));
        }
    }

    fn screen(&mut self, pane: &str) {
        let (app, id) = match pane.parse().ok() {
            None if !pane.is_empty() => {
                let Some(entered) =
                    self.enter(source_without_file(":screen".into(), pane.to_owned()))
                else {
                    return;
                };
                self.console.undo();
                let Some((app, id)) = entered.pane else {
                    return print_error(format!("`{pane}` is not a pane"));
                };
                (app, Some(id))
            }
            id => (self.console.app.clone(), id),
        };
        self.ok_or_print(show_screen(&app, id, &self.deadline()));
    }

    fn events(&mut self, seconds: &str, is_terminal: bool) {
        let limit =
            seconds.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        if limit.is_none() && !seconds.is_empty() {
            return print_error("write it like :events or :events 5");
        }
        if self.event_printer.take().is_some() && limit.is_none() {
            return say("No longer following changes.");
        }
        let Some(mut printer) =
            self.ok_or_print(EventPrinter::start(&self.console.app, &self.deadline()))
        else {
            return;
        };
        // With piped input, nobody can press Ctrl-C and only later entries change things, so do not
        // block.
        if !is_terminal && limit.is_none() {
            say("Following changes; they show after each entry, until the next :events.");
            self.event_printer = Some(printer);
            return;
        }
        say(format!("{FAINT}Following changes; Ctrl-C stops.{FAINT:#}"));
        let started = Instant::now();
        while let Some(left) = limit.unwrap_or(Duration::MAX).checked_sub(started.elapsed())
            && self
                .ok_or_print(printer.show_next(left.min(Duration::from_secs(30)), &self.deadline()))
                .is_some()
        {}
    }

    /// Prints what the last entry changed, if `:events` is on for piped input.
    fn print_pending_events(&mut self) {
        let Some(mut printer) = self.event_printer.take() else { return };
        let deadline = self.deadline();
        // Asking for a snapshot makes the runtime publish any pending changes.
        let shown = self.console.app.snapshot(&deadline).and_then(|_| {
            while printer.show_next(Duration::from_millis(50), &deadline)? {}
            Ok(printer)
        });
        self.event_printer = self.ok_or_print(shown);
    }

    fn save(&mut self, file: &str) {
        let Some(path) = script_path(file, ":save") else { return };
        match self.transcript.save(&path) {
            Ok(entries) => say(format!(
                "Saved {entries} of the entries. Run them with: rhaiform run {}",
                text::quoted(&path.to_string_lossy())
            )),
            Err(error) => print_error(error),
        }
    }

    fn load(&mut self, file: &str) {
        let Some(path) = script_path(file, ":load") else { return };
        match Source::read(&path) {
            Ok(source) => {
                let (name, code) = (source.name.clone(), Transcript::loaded(&source));
                if self.enter(source).is_some() {
                    self.transcript.push(&code);
                    say(format!("Loaded {}.", text::visible(&name)));
                }
            }
            Err(error) => print_error(error),
        }
    }

    fn undo(&mut self) {
        let Some(entry) = self.transcript.pop() else {
            return print_error("there is no entry to undo");
        };
        self.console.undo();
        say(format!(
            "Forgot: {}\n{FAINT}What it did to the app stays.{FAINT:#}",
            text::one_line(&entry)
        ));
    }

    fn reset(&mut self) {
        match Self::start(self.settings.clone(), &self.suite) {
            Ok(fresh) => std::mem::replace(self, fresh).finish(),
            Err(problem) => print_error(problem.message),
        }
    }

    fn deadline(&self) -> Deadline {
        self.settings.interrupt.deadline(Duration::MAX)
    }

    /// Returns the value, or prints the error unless Ctrl-C caused it.
    fn ok_or_print<T>(&self, result: Result<T, DriverError>) -> Option<T> {
        result
            .map_err(|error| (!self.settings.interrupt.is_raised()).then(|| print_error(error)))
            .ok()
    }
}

fn working_dir() -> PathBuf {
    std::env::current_dir().unwrap_or_default()
}

/// Wraps code that has no file. Its relative paths start from the working directory.
fn source_without_file(name: String, text: String) -> Source {
    Source { path: working_dir().join(&name), name, text }
}

fn script_path(file: &str, command: &str) -> Option<PathBuf> {
    let mut path = PathBuf::from(file.trim_matches(['"', '\'']));
    if file.is_empty() {
        print_error(format!("name the file, as in {command} cases/my_case.rhai"));
        return None;
    }
    if !files::has_extension(&path, "rhai") {
        path.as_mut_os_string().push(".rhai");
    }
    Some(path)
}

fn show_event(event: &CaseEvent) {
    match event {
        CaseEvent::Activity(Activity::Print(printed)) => say(text::visible(printed)),
        CaseEvent::Activity(Activity::Progress { task, total: None, .. }) => say(task),
        CaseEvent::Finished(variant) => {
            say(format!("{}: {}", text::one_line(&variant.name), variant.status()));
            variant
                .failure()
                .inspect(|failure| say(draw_failure(failure, output::has_colour()).trim_end()));
        }
        _ => {}
    }
}

fn print_error(message: impl ToString) {
    say(format!("{BAD}error{BAD:#}: {}", text::visible(&message.to_string())));
}
