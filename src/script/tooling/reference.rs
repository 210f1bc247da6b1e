//! The reference of the script API, made from the doc comments of its functions.

use std::fmt::Write;

use rhai::Engine;

use super::catalog::{Catalog, Function};
use crate::script::api::SECTIONS;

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
    SECTIONS.iter().map(|(title, _, module)| {
        let mut engine = Engine::new_raw();
        engine.register_global_module(module().into());
        let mut functions = Catalog::of(&engine).0;
        functions.retain(|function| !function.documentation.is_empty());
        (*title, functions)
    })
}
