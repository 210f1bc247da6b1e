//! The [`Repl`]'s loop and its `:commands`.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::changes::Changes;
use super::editor::Vocabulary;
use super::input::Input;
use super::pretty::pretty;
use super::transcript::Transcript;
use crate::script::{Activity, Catalog, Console, Host, Problem, Settings, Verdict};
use crate::support::interrupt::Interrupt;
use crate::support::json::items;
use crate::support::output::{self, BAD, FAINT, NOTABLE, say};
use crate::support::suggest::did_you_mean;
use crate::support::{files, text};

pub(super) const COMMANDS: &[(&str, &str)] = &[
    (":help", "[NAME]     this list, or what a function does"),
    (":screen", "[PANE]   what a pane shows: the focused one, or one by id or variable"),
    (":events", "[SECS]   follow changes to windows, tabs and panes, until Ctrl-C"),
    (":save", "FILE       write the entries that succeeded as a case"),
    (":quit", "           leave, as Ctrl-D does"),
];

/// The variable that holds the subscription of `:events`.
const EVENTS: &str = "followed_events";

pub(crate) struct Repl {
    console: Console,
    catalog: Catalog,
    transcript: Transcript,
    interrupt: Interrupt,
    /// What the target advertises.
    methods: Vec<String>,
    banner: String,
    /// Present while a pipe's `:events` follows along between entries.
    following: Option<Changes>,
}

impl Repl {
    /// Reaches the runtime, and imports the modules in the `lib` folder of `suite`.
    pub(crate) fn start(settings: Settings, suite: &Path) -> Result<Self, Box<Problem>> {
        let (interrupt, target) = (settings.interrupt.clone(), settings.target.label());
        let host = Host::new(settings, |activity| match activity {
            Activity::Print(printed) => say(text::visible(printed)),
            Activity::Progress { task, total: None, .. } => say(task),
            _ => {}
        });
        let mut console = Console::new(host, &std::env::current_dir().unwrap_or_default());
        let description = match console.ask("app().describe()") {
            (Verdict::Failed(failure), _) => return Err(failure.problem.into()),
            (_, description) => description,
        };
        let mut transcript = Transcript::new(suite);
        let mut modules = Vec::new();
        for module in files::list(&suite.join("lib"), "rhai").unwrap_or_default() {
            match console.ask(&transcript.preload(&module)) {
                (Verdict::Failed(failure), _) => say(failure.render(output::has_colour())),
                _ => modules.push(files::stem(&module)),
            }
        }
        let modules = if modules.is_empty() {
            String::new()
        } else {
            format!(" Modules: {}.", modules.join(", "))
        };
        let version = description["app_version"].as_str().unwrap_or("?");
        Ok(Self {
            banner: text::visible(&format!(
                "app() is {target}, version {version}.\nTry :help.{modules}"
            )),
            methods: items(&description["capabilities"])
                .filter_map(|method| Some(method.as_str()?.to_owned()))
                .collect(),
            catalog: console.catalog(),
            console,
            transcript,
            interrupt,
            following: None,
        })
    }

    pub(crate) fn run(mut self) -> io::Result<()> {
        say(format!("{FAINT}{}{FAINT:#}", self.banner));
        let mut input = Input::open(self.vocabulary(), &self.interrupt);
        let ended = loop {
            input.teach(self.console.own_names());
            match input.next_entry() {
                Ok(Some(entry)) if self.handle(entry.trim(), input.is_terminal()) => {
                    self.interrupt.clear()
                }
                other => break other.map(drop),
            }
        };
        if let Some(failure) = self.console.finish() {
            say(failure.render(output::has_colour()));
        }
        ended
    }

    fn vocabulary(&self) -> Vocabulary {
        let functions =
            self.catalog.names().map(|name| (name.to_owned(), self.catalog.summary(name)));
        Vocabulary {
            functions: functions.collect(),
            methods: self.methods.clone(),
            own_names: Vec::new(),
        }
    }

    /// Returns whether to go on.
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
            _ if command.starts_with(':') => {
                complain(format!(
                    "there is no command {command}{}",
                    did_you_mean(command, COMMANDS.iter().map(|(name, _)| name))
                ));
            }
            _ => self.evaluate(entry),
        }
        if let Some(mut changes) = self.following.take() {
            // Asking for a snapshot makes the runtime publish what the entry has changed.
            self.ask("app().snapshot()");
            while self.show_event(&mut changes, Duration::from_millis(50)) == Some(true) {}
            self.following = Some(changes);
        }
        true
    }

    fn evaluate(&mut self, entry: &str) {
        let code = self.transcript.with_imports_resolved(entry);
        let (verdict, value) = self.console.enter(&code);
        if self.interrupt.is_raised() {
            // On a line of its own, after the terminal's ^C.
            say(format!("\n{NOTABLE}interrupted{NOTABLE:#}"));
        } else if is_success(&verdict) {
            self.transcript.push(&code);
            if !value.is_null() {
                say(pretty(&value));
            }
        }
    }

    /// Runs code of the REPL's own, and shows any failure.
    fn ask(&mut self, code: &str) -> Option<Value> {
        let (verdict, value) = self.console.ask(code);
        (!self.interrupt.is_raised() && is_success(&verdict)).then_some(value)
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
            complain(format!(
                "there is no help on `{name}`{}",
                did_you_mean(name, self.catalog.names().chain(own.iter().map(String::as_str)))
            ));
        }
    }

    fn screen(&mut self, pane: &str) {
        let pane = if pane.is_empty() || pane.parse::<i64>().is_ok() {
            format!("app().pane({pane})")
        } else {
            format!("({pane})")
        };
        // A shell that has only just started has yet to print its prompt.
        let code = format!(
            "{{ let pane = {pane}; try {{ eventually(|| pane.text().to_chars().some(|c| c > ' '), \
             2); }} catch {{}} [pane.id, pane.text()] }}"
        );
        if let Some(read) = self.ask(&code) {
            say(format!("{FAINT}┌ pane {}{FAINT:#}", read[0]));
            for row in text::visible(read[1].as_str().unwrap_or_default().trim_end()).lines() {
                say(format!("{FAINT}│{FAINT:#} {row}"));
            }
        }
    }

    fn events(&mut self, seconds: &str, is_terminal: bool) {
        let limit = match seconds
            .parse()
            .ok()
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        {
            None if !seconds.is_empty() => return complain("write it like :events or :events 5"),
            limit => limit,
        };
        if self.following.take().is_some() && limit.is_none() {
            return say("No longer following changes.");
        }
        if self.ask(&format!("let {EVENTS} = app().subscribe();")).is_none() {
            return;
        }
        let mut changes = Changes::default();
        // Nobody is at a pipe to press Ctrl-C, and the next entries are what will change things.
        if !is_terminal && limit.is_none() {
            say("Following changes; they show after each entry, until the next :events.");
            self.following = Some(changes);
            return;
        }
        say(format!("{FAINT}Following changes; Ctrl-C stops.{FAINT:#}"));
        let started = Instant::now();
        while let Some(left) = limit.unwrap_or(Duration::MAX).checked_sub(started.elapsed())
            && self.show_event(&mut changes, left.min(Duration::from_secs(30))).is_some()
        {}
        self.interrupt.clear();
        self.ask(&format!("{EVENTS}.close()"));
    }

    /// Whether an event came; `None` if no more can.
    fn show_event(&mut self, changes: &mut Changes, patience: Duration) -> Option<bool> {
        let event = self.ask(&format!("{EVENTS}.poll({:.3})", patience.as_secs_f64()))?;
        if !event.is_null() {
            say(format!(
                "{NOTABLE}revision {}{NOTABLE:#}\n{}",
                event["revision"],
                text::visible(&changes.describe(&event["data"]))
            ));
        }
        Some(!event.is_null())
    }

    fn save(&mut self, file: &str) {
        let mut path = PathBuf::from(file.trim_matches(['"', '\'']));
        if file.is_empty() {
            return complain("name the file, as in :save cases/my_case.rhai");
        }
        if !files::has_extension(&path, "rhai") {
            path.as_mut_os_string().push(".rhai");
        }
        match self.transcript.save(&path) {
            Ok(entries) => say(format!(
                "Saved {entries} of the entries. Run them with: rhaiform run {}",
                text::quoted(&path.to_string_lossy())
            )),
            Err(error) => complain(error),
        }
    }
}

/// Shows why an entry did not succeed, if it did not.
fn is_success(verdict: &Verdict) -> bool {
    match verdict {
        Verdict::Passed => return true,
        Verdict::Skipped(reason) => {
            say(format!("{NOTABLE}skipped{NOTABLE:#}: {}", text::visible(reason)))
        }
        Verdict::Failed(failure) => say(failure.render(output::has_colour()).trim_end()),
    }
    false
}

fn complain(message: impl ToString) {
    say(format!("{BAD}error{BAD:#}: {}", text::visible(&message.to_string())));
}
