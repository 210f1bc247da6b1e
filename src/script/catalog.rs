//! The [`Catalog`] of functions, read from the engine itself so that no list can go stale.

use std::collections::HashSet;
use std::fmt::Write;

use rhai::{Engine, FuncInfo};

use super::api::{HANDLES, SECTIONS};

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

struct Function {
    name: String,
    is_rhais_own: bool,
    is_property: bool,
    /// Whether the first parameter is one of the API's handles.
    is_method: bool,
    parameters: Vec<String>,
    /// With their types, as a definition file has them.
    signature: String,
    documentation: String,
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
        name.chars().all(|c| c.is_alphanumeric() || c == '_').then(|| Self {
            name: name.to_owned(),
            is_rhais_own: false,
            is_property: property.is_some(),
            is_method: declared(0)
                .is_some_and(|(_, kind)| HANDLES.contains(&kind.trim_start_matches("&mut "))),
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
            self.parameters.first().filter(|_| self.is_method).cloned(),
            self.name.clone(),
            self.parameters.len(),
        )
    }

    /// As a script writes it: `pane.split(direction)`.
    fn usage(&self) -> String {
        match self.parameters.split_first() {
            Some((receiver, _)) if self.is_property => format!("{receiver}.{}", self.name),
            Some((receiver, rest)) if self.is_method => {
                format!("{receiver}.{}({})", self.name, rest.join(", "))
            }
            _ => format!("{}({})", self.name, self.parameters.join(", ")),
        }
    }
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

pub(crate) struct Catalog(Vec<Function>);

impl Catalog {
    /// Rhai's own functions and the API's.
    pub(super) fn of(engine: &Engine) -> Self {
        let mut functions = engine.collect_fn_metadata(None, Function::describe, false);
        let api: HashSet<_> = functions
            .iter()
            .filter(|function| !function.documentation.is_empty())
            .map(Function::identity)
            .collect();
        let own = engine.collect_fn_metadata(None, Function::describe, true).into_iter();
        // The API displaces some of Rhai's own, such as `sleep`.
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
    pub(super) fn usage(&self, name: &str) -> Option<String> {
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
            // Rhai's own go on with long examples.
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

/// The Markdown reference of the script API.
pub(crate) fn reference_page() -> String {
    let mut page = String::from(
        "# Script API\n\n\
         <!-- Made by `rhaiform docs` from the doc comments in src/script/api. -->\n\n\
         Rhai's own functions on strings, arrays and maps are there too; `:help NAME` in the REPL explains them.\n\
         A relative path starts from the folder of the script that names it. Unless said otherwise, a method\n\
         that changes the runtime returns the reply's result, which has `action` and `snapshot`.\n",
    );
    for (title, functions) in sections() {
        let _ = write!(page, "\n## {title}\n\n| Call | Does |\n|---|---|\n");
        for function in functions {
            let text = function.documentation.replace('\n', " ").replace('|', "\\|");
            let _ = writeln!(page, "| `{}` | {text} |", function.usage());
        }
    }
    page
}

/// A Rhai definition file of the script API, for editors.
pub(crate) fn definitions() -> String {
    let mut file = String::from("module static;\n");
    for function in sections().flat_map(|(_, functions)| functions) {
        let getter = if function.is_property { "get " } else { "" };
        let comment = function.documentation.replace('\n', "\n/// ");
        let _ =
            writeln!(file, "\n/// {comment}\nfn {getter}{}{};", function.name, function.signature);
    }
    file
}

/// The API's documented functions under their headings.
fn sections() -> impl Iterator<Item = (&'static str, Vec<Function>)> {
    SECTIONS.iter().map(|(title, module)| {
        let mut engine = Engine::new_raw();
        engine.register_global_module(module().into());
        let Catalog(mut functions) = Catalog::of(&engine);
        functions.retain(|function| !function.documentation.is_empty());
        (*title, functions)
    })
}
