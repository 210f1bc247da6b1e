//! The [`Catalog`] of functions, read from the engine itself so that no list can go stale.

use std::fmt::Write;

use rhai::{Engine, FuncInfo};

use super::api::{self, HANDLES, SECTIONS};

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
    is_property: bool,
    /// Whether the first parameter is one of the API's handles.
    is_method: bool,
    parameters: Vec<String>,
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
            is_property: property.is_some(),
            is_method: declared(0)
                .is_some_and(|(_, kind)| HANDLES.contains(&kind.trim_start_matches("&mut "))),
            parameters: (0..metadata.num_params)
                .map(|index| declared(index).map_or("_", |(name, _)| name).to_owned())
                .collect(),
            documentation: comments
                .map(|line| line.trim_start_matches("///").trim())
                .collect::<Vec<_>>()
                .join("\n"),
        })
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

pub(crate) struct Catalog(Vec<Function>);

impl Catalog {
    /// Rhai's own functions and the API's.
    pub(super) fn of(engine: &Engine) -> Self {
        let mut functions = engine.collect_fn_metadata(None, Function::describe, true);
        functions.sort_by_cached_key(|function| {
            let receiver = function.parameters.first().filter(|_| function.is_method).cloned();
            (receiver, function.name.clone(), function.parameters.len(), function.usage())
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
        let mut functions: Vec<_> = documented.collect();
        // Rhai's own come with long examples, which would bury the API's.
        if functions.iter().any(|function| function.is_method) {
            functions.retain(|function| {
                function.is_method || !function.documentation.contains("# Example")
            });
        }
        let entry = |function: &&Function| {
            format!(
                "{}\n    {}\n",
                function.usage(),
                function.documentation.replace('\n', "\n    ")
            )
        };
        let mut entries: Vec<_> = functions.iter().map(entry).collect();
        entries.dedup();
        (!entries.is_empty()).then(|| entries.concat())
    }

    /// The first sentence about `name`.
    pub(crate) fn summary(&self, name: &str) -> Option<String> {
        let documented = self
            .0
            .iter()
            .filter(|function| function.name == name && !function.documentation.is_empty());
        let function = documented.min_by_key(|function| !function.is_method)?;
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
    for (title, functions) in SECTIONS {
        let mut engine = Engine::new_raw();
        engine.register_global_module(functions().into());
        let _ = write!(page, "\n## {title}\n\n| Call | Does |\n|---|---|\n");
        for function in
            Catalog::of(&engine).0.iter().filter(|function| !function.documentation.is_empty())
        {
            let text = function.documentation.replace('\n', " ").replace('|', "\\|");
            let _ = writeln!(page, "| `{}` | {text} |", function.usage());
        }
    }
    page
}

/// A Rhai definition file of the script API, for editors.
pub(crate) fn definitions() -> String {
    let mut engine = Engine::new_raw();
    api::register(&mut engine);
    engine.definitions().with_headers(true).include_standard_packages(false).static_module() + "\n"
}
