//! Turns Rhai's errors into [`Failure`]s that a case's author can act on.

use std::sync::LazyLock;

use regex::Regex;
use rhai::{Engine, EvalAltResult, LexError, ParseErrorType, Scope};

use super::foreign_syntax;
use super::thrown::problem_in;
use crate::data::{Failure, Location, Problem};
use crate::script::context::ScriptContext;
use crate::script::json;
use crate::script::limits::{MAX_CALL_DEPTH, MAX_ITEMS, MAX_NESTING, MAX_STRING_BYTES};
use crate::script::tooling::catalog::Catalog;
use crate::support::files::MIB;
use crate::support::suggest::{near_miss, nearest, suggestion_or};

/// The function name under which a wait wraps its last error, with a note as the source.
pub(in crate::script) const FAILED_WAIT: &str = "eventually$";
const MAX_TRAIL: usize = 4;

static NO_GETTER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"property '(\w+)' - a getter .* type '(.*)'").expect("valid"));
static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[A-Za-z_]\w*").expect("valid"));
static KEY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"([A-Za-z_]\w*)\\?"?\s*:[^:]"#).expect("valid"));
static BINDING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:let|const|for|as)\s+\w+|\b(?:fn\s+\w+|for|catch)\s*\([^)]*\)|\|[\w\s,]+\|")
        .expect("valid")
});

pub(in crate::script) struct Explainer<'a> {
    pub(in crate::script) engine: &'a Engine,
    pub(in crate::script) context: &'a ScriptContext,
    pub(in crate::script) scope: &'a Scope<'a>,
}

impl Explainer<'_> {
    pub(in crate::script) fn explain(&self, error: &EvalAltResult) -> Failure {
        let (mut cause, mut waited, mut positions) = (error, None, vec![error.position()]);
        while let EvalAltResult::ErrorInFunctionCall(name, _, inner, _)
        | EvalAltResult::ErrorInModule(name, inner, _) = cause
        {
            if let (FAILED_WAIT, EvalAltResult::ErrorInFunctionCall(_, note, ..)) =
                (name.as_str(), cause)
            {
                waited = Some(note.clone());
            }
            cause = inner;
            positions.push(cause.position());
        }
        let mut trail: Vec<Location> =
            positions.into_iter().rev().filter_map(|at| self.context.locate(at)).collect();
        // The trail keeps one location per file, since calls within a file are easy to follow.
        trail.dedup_by(|outer, inner| outer.source.path == inner.source.path);
        trail.truncate(MAX_TRAIL);

        // A few of Rhai's errors have no position, and the file is better than nothing.
        if trail.is_empty() {
            trail.extend(self.context.start());
        }

        let mut problem = problem_in(cause).unwrap_or_else(|| {
            let problem = self.rhai_problem(cause, trail.first());
            Problem { lasting: !may_be_about_data(cause) || self.is_misspelt_key(cause), ..problem }
        });
        problem.help.get_or_insert_with(|| {
            "fix the cause above, or the script if it asks for the wrong thing".into()
        });
        Failure { trail, waited, ..Failure::new(problem, None) }
    }

    fn rhai_problem(&self, error: &EvalAltResult, at: Option<&Location>) -> Problem {
        use EvalAltResult::*;
        let limit = |what: String| {
            Problem::mistake(what).help("look for a loop or a recursion that never ends")
        };
        match error {
            ErrorParsing(ParseErrorType::VariableUndefined(name), _)
            | ErrorVariableNotFound(name, _) => self.unknown_variable(name, at),
            ErrorParsing(ParseErrorType::ModuleUndefined(name), _)
            | ErrorModuleNotFound(name, _) => {
                Problem::mistake(format!("no module is imported as `{name}`")).help(suggestion_or(
                    nearest(name, self.bindings(at)),
                    &format!("add `import \"lib/{name}\" as {name};` above"),
                ))
            }
            ErrorParsing(ParseErrorType::ExprTooDeep, _) => Problem::mistake(format!(
                "the code is nested deeper than the limit of {MAX_NESTING} levels"
            ))
            .help("move a part of it into a variable or a function"),
            ErrorParsing(kind, _) => syntax_error(kind, at),
            ErrorDotExpr(message, _) if let Some(found) = NO_GETTER.captures(message) => {
                self.unknown_property(&found[1], &found[2])
            }
            ErrorPropertyNotFound(name, _) => {
                Problem::mistake(format!("there is no property `{name}`")).help(suggestion_or(
                    nearest(name, self.property_names().iter().filter(|known| *known != name)),
                    &format!(
                        "to check that it is there, write `expect(map).to_contain(\"{name}\")`; \
                         if it may be absent, use `.get(\"{name}\")`"
                    ),
                ))
            }
            ErrorFunctionNotFound(signature, _) => self.unknown_function(signature),
            ErrorDataRace(..) => {
                Problem::mistake("a closure uses the value whose method it was passed to")
                    .help("copy the value into another variable for the closure")
            }
            ErrorStackOverflow(_) => {
                limit(format!("calls are nested deeper than the limit of {MAX_CALL_DEPTH}"))
            }
            ErrorDataTooLarge(what, _) if what.contains("string") => {
                limit(format!("a string went over the limit of {} MiB", MAX_STRING_BYTES / MIB))
            }
            ErrorDataTooLarge(..) => {
                limit(format!("an array or map went over the limit of {MAX_ITEMS} items"))
            }
            // Rhai's text ends in a position, which is at this host's shifted line numbers.
            other => Problem::mistake(
                other.to_string().trim_end_matches(&format!(" ({})", other.position())),
            ),
        }
    }

    fn unknown_variable(&self, name: &str, at: Option<&Location>) -> Problem {
        let bindings = self.bindings(at);
        let is_before_colon = |at: &Location| at.source.text[at.span().end..].starts_with(':');
        let help = match bindings.iter().any(|known| known == name) {
            false if let Some(help) = foreign_syntax::in_word(name) => help,
            false if let Some(help) = at.and_then(foreign_syntax::in_line) => help.into(),
            false if at.is_some_and(is_before_colon) => "a map starts with `#{`".into(),
            true => "a variable is visible only below its `let`, in the same block, and never inside a `fn`".into(),
            false => suggestion_or(nearest(name, bindings), &format!("declare it first: `let {name} = …;`")),
        };
        Problem::mistake(format!("there is no variable `{name}`")).help(help)
    }

    /// For a value that is not a map.
    fn unknown_property(&self, name: &str, owner: &str) -> Problem {
        let catalog = Catalog::of(self.engine);
        let help =
            match catalog.usage(name).filter(|_| catalog.names_on(Some(owner)).contains(&name)) {
                _ if owner == "()" => {
                    format!("the value is null or absent; if it may be, use `?.{name}`")
                }
                Some(usage) => format!("it is a function, called as {usage}"),
                None => catalog.suggest(name, Some(owner), []),
            };
        Problem::mistake(format!("there is no property `{name}` on {}", plain_types(owner)))
            .help(help)
    }

    /// `signature` is like `shell::say (Pane, i64)`.
    fn unknown_function(&self, signature: &str) -> Problem {
        let (path, types) = signature.split_once(" (").unwrap_or((signature, ")"));
        let name = path.rsplit("::").next().unwrap_or(path);
        let types = plain_types(types);
        if !WORD.is_match(name) {
            return Problem::mistake(format!("`{name}` does not work on ({types}")).help(
                "convert with `parse_int`, `parse_float` or `to_string`; `()` is a null or absent \
                 value",
            );
        }
        let catalog = Catalog::of(self.engine);
        if let Some(usage) = catalog.usage(name) {
            let hint = match (name, types.contains("integer")) {
                ("eventually" | "wait_for" | "each" | "defer" | "expect_error", _) => {
                    "; a closure starts with `||`"
                }
                ("wait", _) if types.starts_with("Pane, string, ") => {
                    "; `after_seq` is not a time limit"
                }
                (_, true) => "; where a decimal is wanted, write 1 as 1.0",
                (_, false) => "",
            };
            return Problem::mistake(format!("`{name}` does not take ({types}"))
                .help(format!("it is called as {usage}{hint}"));
        }
        let sources = self.context.sources.borrow();
        let defined = sources
            .texts()
            .flat_map(|text| text.split("fn ").skip(1))
            .filter_map(|rest| WORD.find(rest));
        if let Some(problem) =
            self.context.suite.library.out_of_place(name, self.context.role.audiences)
        {
            return problem;
        }
        let defined: Vec<_> = defined.map(|found| found.as_str()).collect();
        let help = match defined.contains(&name) {
            true => "check the number and the types of the arguments".into(),
            false => catalog.suggest(name, types.split([',', ')']).next(), defined),
        };
        Problem::mistake(format!("there is no function {path}({types}")).help(help)
    }

    /// The names that are bound anywhere in the file at `at`.
    fn bindings(&self, at: Option<&Location>) -> Vec<String> {
        let bindings = BINDING.find_iter(at.map_or("", |at| &at.source.text));
        let words =
            bindings.flat_map(|binding| WORD.find_iter(binding.as_str())).map(|word| word.as_str());
        let names =
            words.filter(|word| !["let", "const", "for", "as", "fn", "catch"].contains(word));
        names.chain(self.scope.iter_raw().map(|(name, ..)| name)).map(str::to_owned).collect()
    }

    /// Whether the missing key looks like a typo for a key in a recent reply.
    fn is_misspelt_key(&self, error: &EvalAltResult) -> bool {
        let EvalAltResult::ErrorPropertyNotFound(name, _) = error else { return false };
        let replies = self.context.case().clues.replies.clone();
        let keys = replies.iter().flat_map(|reply| KEY.captures_iter(reply));
        near_miss(name, &Vec::from_iter(keys.filter_map(|key| Some(key.get(1)?.as_str()))))
            .is_some()
    }

    /// Rhai does not say which map lacked a property, so these are the keys of all maps in sight.
    fn property_names(&self) -> Vec<String> {
        let variables =
            self.scope.iter_raw().filter_map(|(_, _, value)| json::to_value(value).ok());
        let mut texts: Vec<String> = variables.map(|value| value.to_string()).collect();
        texts.extend(self.context.case().clues.replies.iter().cloned());
        texts.extend(self.context.sources.borrow().texts().map(str::to_owned));
        texts
            .iter()
            .flat_map(|text| KEY.captures_iter(text))
            .map(|found| found[1].to_owned())
            .collect()
    }
}

/// Whether one of Rhai's own errors could be caused by data that is missing from a reply.
pub(in crate::script) fn may_be_about_data(error: &EvalAltResult) -> bool {
    use EvalAltResult::*;
    match error.unwrap_inner() {
        ErrorPropertyNotFound(..) | ErrorArrayBounds(..) => true,
        // A handle's properties are fixed, so a missing one is a typo.
        ErrorDotExpr(message, _) => {
            NO_GETTER.captures(message).is_none_or(|found| &found[2] == "()")
        }
        _ => false,
    }
}

fn syntax_error(kind: &ParseErrorType, at: Option<&Location>) -> Problem {
    let foreign_help = at.and_then(foreign_syntax::in_line);
    let help = match kind {
        ParseErrorType::Reserved(word) => {
            let help = foreign_syntax::in_word(word).or(foreign_help.map(Into::into));
            return Problem::mistake(format!("syntax error: `{word}` is reserved in Rhai"))
                .help(help.as_deref().unwrap_or("choose another name"));
        }
        _ if let Some(help) = foreign_help => help,
        ParseErrorType::BadInput(LexError::MalformedChar(_)) => {
            "a string takes double quotes; single ones are for one character"
        }
        ParseErrorType::BadInput(LexError::MalformedEscapeSequence(_)) => {
            "double the backslash, or use a raw string: #\"\\d+\"#"
        }
        ParseErrorType::AssignmentToConstant(_) => "declare it with `let` instead of `const`",
        ParseErrorType::MismatchedType(..) => {
            "Rhai converts no types: write a comparison such as `n > 0`, or a range such as `0..n`"
        }
        _ => "look at the marked place and just before it, for a missing `;`, bracket or quote",
    };
    Problem::mistake(format!("syntax error: {kind}")).help(help)
}

/// Rust's names for types, in words that a script's author knows.
fn plain_types(types: &str) -> String {
    types
        .replace("&str | ImmutableString | String", "string")
        .replace("i64", "integer")
        .replace("f64", "decimal")
}
