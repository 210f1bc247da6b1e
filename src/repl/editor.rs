//! The line [`Editor`]: history, completion and multi-line entries.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use reedline::{
    ColumnarMenu, Completer, CompletionResult, DefaultPrompt, DefaultPromptSegment, Emacs, KeyCode,
    KeyModifiers, MenuBuilder, Reedline, ReedlineEvent, ReedlineMenu, Signal, Span, Suggestion,
    ValidationResult, Validator, default_emacs_keybindings,
};

use super::commands::{COMMANDS, is_complete};
use super::highlight::RhaiHighlighter;
use crate::support::deadline::BACKGROUND;
use crate::support::interrupt::Interrupt;
use crate::support::output;

const MENU: &str = "completions";

/// What Tab can complete.
pub(super) struct Vocabulary {
    /// Maps each function's name to its summary.
    pub(super) functions: BTreeMap<String, Option<String>>,
    pub(super) methods: Vec<String>,
    pub(super) own_names: Vec<String>,
    pub(super) members: Members,
}

/// What may follow the dot after a variable such as `pane`, or after a call such as `app()`.
pub(super) type Members = BTreeMap<String, Vec<String>>;

pub(super) struct Editor {
    lines: Reedline,
    vocabulary: Arc<Mutex<Vocabulary>>,
    interrupt: Interrupt,
}

impl Editor {
    pub(super) fn new(vocabulary: Vocabulary, interrupt: &Interrupt) -> Self {
        let vocabulary = Arc::new(Mutex::new(vocabulary));
        let mut keys = default_emacs_keybindings();
        let complete = ReedlineEvent::UntilFound(vec![
            ReedlineEvent::Menu(MENU.into()),
            ReedlineEvent::MenuNext,
        ]);
        keys.add_binding(KeyModifiers::NONE, KeyCode::Tab, complete);
        let menu = ColumnarMenu::default().with_name(MENU);

        let must_exit = Arc::new(AtomicBool::new(false));
        let (flag, terminated) = (must_exit.clone(), interrupt.final_token());
        BACKGROUND.spawn(async move {
            terminated.cancelled().await;
            flag.store(true, Ordering::Relaxed);
        });
        let lines = Reedline::create()
            .with_history(Box::new(super::history::load()))
            .with_completer(Box::new(Completions(vocabulary.clone())))
            .with_menu(ReedlineMenu::EngineCompleter(Box::new(menu)))
            .with_quick_completions(true)
            .with_partial_completions(true)
            .with_edit_mode(Box::new(Emacs::new(keys)))
            .with_validator(Box::new(EntryValidator))
            .with_highlighter(Box::new(RhaiHighlighter))
            .with_ansi_colors(output::has_colour())
            .with_break_signal(must_exit)
            .use_bracketed_paste(true);
        Self { lines, vocabulary, interrupt: interrupt.clone() }
    }

    pub(super) fn set_own_names(&self, names: Vec<String>, members: Members) {
        let mut vocabulary = self.vocabulary.lock().unwrap_or_else(PoisonError::into_inner);
        (vocabulary.own_names, vocabulary.members) = (names, members);
    }

    pub(super) fn read(&mut self) -> io::Result<Option<String>> {
        let prompt = DefaultPrompt::new(
            DefaultPromptSegment::Basic("rhaiform".into()),
            DefaultPromptSegment::Empty,
        );
        if self.interrupt.is_raised() {
            return Ok(None);
        }
        let signal = self.lines.read_line(&prompt)?;
        if let Signal::Success(entry) = &signal
            && !entry.trim().is_empty()
        {
            // Failing to save the history is no reason to stop the REPL.
            let _ = super::history::add(entry);
        }
        self.interrupt.clear();
        Ok(match signal {
            Signal::Success(entry) => Some(entry),
            Signal::CtrlC(_) => Some(String::new()),
            _ => None,
        })
    }
}

struct EntryValidator;

impl Validator for EntryValidator {
    fn validate(&self, entry: &str) -> ValidationResult {
        if is_complete(entry) { ValidationResult::Complete } else { ValidationResult::Incomplete }
    }
}

struct Completions(Arc<Mutex<Vocabulary>>);

impl Completer for Completions {
    fn complete(&mut self, line: &str, cursor: usize) -> CompletionResult {
        let vocabulary = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        CompletionResult::fresh(vocabulary.suggest(&line[..cursor]))
    }
}

impl Vocabulary {
    /// Suggests the target's methods inside a string, commands at the start of the line, and
    /// functions and variables elsewhere.
    fn suggest(&self, before_cursor: &str) -> Vec<Suggestion> {
        let in_string = before_cursor.matches('"').count() % 2 == 1;
        let is_part =
            |c: char| c.is_alphanumeric() || c == '_' || c == if in_string { '.' } else { ':' };
        let start = before_cursor.trim_end_matches(is_part).len();
        let word = &before_cursor[start..];
        let candidates: Vec<(&str, Option<&str>)> = if in_string {
            self.methods.iter().map(|method| (method.as_str(), None)).collect()
        } else if start == 0 && word.starts_with(':') {
            COMMANDS.iter().map(|(command, help)| (*command, Some(help.trim()))).collect()
        } else if let Some(members) = self.members_after(&before_cursor[..start]) {
            let summary = |name| self.functions.get(name).and_then(Option::as_deref);
            members.iter().map(|name| (name.as_str(), summary(name))).collect()
        } else {
            let functions =
                self.functions.iter().map(|(name, summary)| (name.as_str(), summary.as_deref()));
            self.own_names.iter().map(|name| (name.as_str(), None)).chain(functions).collect()
        };
        let matching: BTreeMap<_, _> =
            candidates.into_iter().filter(|(name, _)| name.starts_with(word)).collect();
        let suggestion = |(name, summary): (&str, Option<&str>)| Suggestion {
            value: name.to_owned(),
            description: summary.map(str::to_owned),
            span: Span::new(start, before_cursor.len()),
            ..Suggestion::default()
        };
        matching.into_iter().map(suggestion).collect()
    }

    /// The members of the handle that `code` ends with, if it ends with one and a dot.
    fn members_after(&self, code: &str) -> Option<&Vec<String>> {
        let receiver = code.strip_suffix('.')?.trim_end();
        let (before_arguments, brackets) = match receiver.ends_with(')') {
            true => (&receiver[..opening_bracket(receiver)?], "()"),
            false => (receiver, ""),
        };
        let before_name =
            before_arguments.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        self.members.get(&format!("{}{brackets}", &before_arguments[before_name.len()..]))
    }
}

/// Where the bracket opens that `code` ends by closing.
fn opening_bracket(code: &str) -> Option<usize> {
    let mut depth = 0;
    code.rfind(|character| {
        depth += i32::from(character == ')') - i32::from(character == '(');
        depth == 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_handle_and_a_dot_only_its_members_are_offered() {
        let members = ["pane", "split()"].map(|receiver| (receiver.into(), vec!["close".into()]));
        let vocabulary = Vocabulary {
            functions: [("close".into(), None), ("cos".into(), None)].into(),
            methods: Vec::new(),
            own_names: Vec::new(),
            members: members.into(),
        };
        let offers = |code| Vec::from_iter(vocabulary.suggest(code).into_iter().map(|it| it.value));
        for code in ["pane.", "print(pane.c", "other.split(name(1)).c"] {
            assert_eq!(offers(code), ["close"], "{code}");
        }
        assert_eq!(offers("angle.c"), ["close", "cos"]);
    }
}
