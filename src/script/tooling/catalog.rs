//! The [`Catalog`] of functions, read from the engine itself so that no list can go stale.

use std::collections::{BTreeSet, HashSet};

use rhai::{Engine, FuncInfo};

use crate::script::errors::foreign_syntax;
use crate::support::suggest::{nearest, suggestion_or};

/// The types whose functions are written as methods.
const HANDLES: &[&str] = &[
    "App",
    "Window",
    "Tab",
    "Pane",
    "Screen",
    "Puppet",
    "Events",
    "Process",
    "Expectation",
    "Matrix",
    "Highlighter",
];

/// Functions that are part of Rhai's grammar, with the least and most arguments they take.
const KEYWORD_FUNCTIONS: &[(&str, usize, usize)] = &[
    ("type_of", 1, 1),
    ("Fn", 1, 1),
    ("call", 1, usize::MAX),
    ("curry", 1, usize::MAX),
    ("is_shared", 1, 1),
    ("is_def_var", 1, 1),
    ("is_def_fn", 2, 3),
];

pub(super) struct Function {
    pub(super) name: String,
    is_rhais_own: bool,
    pub(super) is_property: bool,
    /// The type of the first parameter, if that is one of the API's handles.
    receiver: Option<&'static str>,
    parameters: Vec<String>,
    /// With their types, as a definition file has them.
    pub(super) signature: String,
    pub(super) documentation: String,
}

impl Function {
    fn describe(info: FuncInfo) -> Option<Self> {
        let metadata = info.metadata;
        let property = metadata.name.strip_prefix("get$");
        let name = property.unwrap_or(&metadata.name);
        let declared = |index: usize| {
            metadata.params_info.get(index).and_then(|parameter| parameter.split_once(": "))
        };
        let comments = metadata.comments.iter().flat_map(|comment| comment.lines());
        // A name that starts with `__` is only for the code that the engine adds to a script.
        let is_word = name.chars().all(|c| c.is_alphanumeric() || c == '_');
        (is_word && !name.starts_with("__")).then(|| Self {
            name: name.to_owned(),
            is_rhais_own: false,
            is_property: property.is_some(),
            receiver: declared(0).and_then(|(_, kind)| handle(kind.trim_start_matches("&mut "))),
            parameters: (0..metadata.num_params)
                .map(|index| {
                    declared(index)
                        .map_or("_", |(name, _)| name.trim_start_matches("mut "))
                        .to_owned()
                })
                .collect(),
            signature: signature(&metadata.params_info, &metadata.return_type),
            documentation: comments
                .map(|line| line.trim_start_matches("///").trim())
                .collect::<Vec<_>>()
                .join("\n"),
        })
    }

    /// Its receiver, name and number of parameters.
    fn identity(&self) -> (Option<String>, String, usize) {
        (
            self.parameters.first().filter(|_| self.receiver.is_some()).cloned(),
            self.name.clone(),
            self.parameters.len(),
        )
    }

    /// As a script writes it: `pane.split(direction)`.
    pub(super) fn usage(&self) -> String {
        match self.parameters.split_first() {
            Some((receiver, _)) if self.is_property => format!("{receiver}.{}", self.name),
            Some((receiver, rest)) if self.receiver.is_some() => {
                format!("{receiver}.{}({})", self.name, rest.join(", "))
            }
            _ => format!("{}({})", self.name, self.parameters.join(", ")),
        }
    }
}

fn handle(type_name: &str) -> Option<&'static str> {
    HANDLES.iter().copied().find(|handle| *handle == type_name)
}

fn signature(parameters: &[impl AsRef<str>], result: &str) -> String {
    let declared = parameters.iter().filter_map(|parameter| parameter.as_ref().split_once(": "));
    let declared: Vec<_> = declared
        .map(|(name, kind)| format!("{}: {}", name.trim_start_matches("mut "), script_type(kind)))
        .collect();
    format!("({}) -> {}", declared.join(", "), script_type(result))
}

/// What a script calls a Rust type.
fn script_type(rust: &str) -> &str {
    let inner =
        rust.strip_prefix("Fallible").map_or(rust, |result| result.trim_matches(['<', '>', ' ']));
    match inner.trim_start_matches("&mut ").rsplit(':').next().unwrap_or_default() {
        "" => "()",
        "&str" | "String" | "ImmutableString" => "String",
        "i64" => "int",
        "f64" => "float",
        "Dynamic" => "?",
        other => other,
    }
}

pub(crate) struct Catalog(pub(super) Vec<Function>);

impl Catalog {
    /// Rhai's own functions and the API's.
    pub(in crate::script) fn of(engine: &Engine) -> Self {
        let mut functions = engine.collect_fn_metadata(None, Function::describe, false);
        let api: HashSet<_> = functions
            .iter()
            .filter(|function| !function.documentation.is_empty())
            .map(Function::identity)
            .collect();
        let own = engine.collect_fn_metadata(None, Function::describe, true).into_iter();
        // The API replaces some of Rhai's own functions, such as `sleep`.
        let own = own.filter(|function| !api.contains(&function.identity()));
        functions.extend(own.map(|function| Function { is_rhais_own: true, ..function }));
        functions.sort_by_cached_key(|function| {
            let (receiver, name, arity) = function.identity();
            let is_variant = function.documentation.starts_with("The same");
            (function.is_rhais_own, receiver, name, is_variant, arity, function.usage())
        });
        Self(functions)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|function| function.name.as_str())
    }

    /// The names that work on a value of this type, or on any if the type is not known.
    pub(in crate::script) fn names_on(&self, type_name: Option<&str>) -> Vec<&str> {
        let fits =
            |function: &&Function| type_name.is_none_or(|name| function.receiver == handle(name));
        self.0.iter().filter(fits).map(|function| function.name.as_str()).collect()
    }

    /// The methods and properties of this type, if it is one of the API's handles.
    pub(crate) fn members_of(&self, type_name: &str) -> Option<Vec<String>> {
        let names = self.names_on(Some(handle(type_name)?));
        Some(names.into_iter().map(str::to_owned).collect())
    }

    /// Each function that returns a handle, with the type of that handle.
    pub(crate) fn handle_results(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.0.iter().filter_map(|function| {
            Some((function.name.as_str(), handle(function.signature.rsplit(' ').next()?)?))
        })
    }

    /// The type of what the plain function `name` returns.
    pub(super) fn result_of<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        let function = self.calls(name).find(|function| function.receiver.is_none())?;
        handle(function.signature.rsplit(' ').next()?)
    }

    /// The next step for an unknown `name` that is used on a value of this type.
    pub(in crate::script) fn suggest<'a>(
        &'a self,
        name: &str,
        type_name: Option<&str>,
        scripted: impl IntoIterator<Item = &'a str>,
    ) -> String {
        let mut own = self.names_on(type_name);
        own.retain(|name| !["to_string", "to_debug"].contains(name));
        let known: Vec<_> =
            own.iter().copied().chain(scripted).filter(|known| *known != name).collect();
        let otherwise = match type_name.and_then(handle) {
            Some(handle) => format!("{handle} has: {}", Vec::from_iter(BTreeSet::from_iter(own)).join(", ")),
            None => "`rhaiform docs` lists the functions; a closure in a variable is called as `name.call(…)`".into(),
        };
        foreign_syntax::in_name(name, &known)
            .unwrap_or_else(|| suggestion_or(nearest(name, &known), &otherwise))
    }

    fn calls<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Function> {
        self.0.iter().filter(move |function| function.name == name && !function.is_property)
    }

    /// Whether some function `name` takes this many arguments, the receiver included.
    pub(super) fn accepts(&self, name: &str, arguments: usize) -> bool {
        self.calls(name).any(|function| function.parameters.len() == arguments)
            || KEYWORD_FUNCTIONS
                .iter()
                .any(|&(known, least, most)| known == name && (least..=most).contains(&arguments))
    }

    /// The ways to call `name`, if there are any.
    pub(in crate::script) fn usage(&self, name: &str) -> Option<String> {
        let mut usages: Vec<_> =
            self.calls(name).map(|function| format!("`{}`", function.usage())).collect();
        usages.dedup();
        usages.truncate(6);
        (!usages.is_empty()).then(|| usages.join(" or "))
    }

    /// The documentation of `name`, which may have its receiver before it, as in `pane.close`.
    pub(crate) fn help(&self, name: &str) -> Option<String> {
        let matches = |function: &&Function| {
            function.name == name || function.usage().split('(').next() == Some(name)
        };
        let documented =
            self.0.iter().filter(matches).filter(|function| !function.documentation.is_empty());
        let entry = |function: &Function| {
            // Only the first paragraph is shown, because Rhai's own docs continue with long
            // examples.
            let text = function.documentation.split("\n\n").next().unwrap_or_default();
            format!("{}\n    {}\n", function.usage(), text.replace('\n', "\n    "))
        };
        let mut entries: Vec<_> = documented.map(entry).collect();
        entries.dedup();
        (!entries.is_empty()).then(|| entries.concat())
    }

    /// The first sentence about `name`.
    pub(crate) fn summary(&self, name: &str) -> Option<String> {
        let documented = self
            .0
            .iter()
            .filter(|function| function.name == name && !function.documentation.is_empty());
        let function = documented.min_by_key(|function| function.is_rhais_own)?;
        let paragraph = function.documentation.split("\n\n").next()?.replace('\n', " ");
        Some(format!("{}: {}", function.usage(), paragraph.split(". ").next()?))
    }
}
