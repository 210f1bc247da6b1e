//! The list of API sections and handle types, and their registration with an engine.

use std::fmt::Display;

use rhai::plugin::exported_module;
use rhai::{Dynamic, Engine, Module};
use serde_json::{Value, json};

use super::app::App;
use super::events::Events;
use super::expect::Expectation;
use super::matrix::Matrix;
use super::pane::Pane;
use super::tokens::Highlighter;
use super::window::{Tab, Window};
use super::*;

/// A heading of the reference page, and the functions under it.
pub(in crate::script) type Section = (&'static str, fn() -> Module);

pub(in crate::script) const SECTIONS: &[Section] = &[
    ("Verdicts", || exported_module!(verdicts::functions)),
    ("Matchers", || exported_module!(expect::functions)),
    ("Runtime", || exported_module!(app::functions)),
    ("Windows and tabs", || exported_module!(window::functions)),
    ("Panes", || exported_module!(pane::functions)),
    ("Events", || exported_module!(events::functions)),
    ("Processes", || exported_module!(processes::functions)),
    ("Tokens", || exported_module!(tokens::functions)),
    ("Matrices", || exported_module!(matrix::functions)),
    ("Hashing", || exported_module!(hashing::functions)),
    ("Data", || exported_module!(data::functions)),
    ("In suite.rhai", || exported_module!(suite::functions)),
    ("In faults", || exported_module!(faults::functions)),
];

/// The types whose functions are written as methods.
pub(in crate::script) const HANDLES: &[&str] =
    &["App", "Window", "Tab", "Pane", "Events", "Process", "Expectation", "Matrix", "Highlighter"];

pub(in crate::script) fn register(engine: &mut Engine) {
    for (_, functions) in SECTIONS {
        engine.register_global_module(functions().into());
    }
    engine.register_global_module(exported_module!(stock::functions).into());
    handle::<App>(engine, "App");
    handle::<Window>(engine, "Window");
    handle::<Tab>(engine, "Tab");
    handle::<Pane>(engine, "Pane");
    handle::<Events>(engine, "Events");
    handle::<Matrix>(engine, "Matrix");
    handle::<Highlighter>(engine, "Highlighter");
    handle::<Process>(engine, "Process");
    handle::<Expectation>(engine, "Expectation");
}

fn handle<T: Clone + Display + 'static>(engine: &mut Engine, name: &str) {
    engine.register_type_with_name::<T>(name);
    engine.register_fn("to_string", |handle: T| handle.to_string());
    engine.register_fn("to_debug", |handle: T| handle.to_string());
}

/// The ids that a handle stands for, which is how matchers and reports see it.
pub(in crate::script) fn handle_to_value(value: &Dynamic) -> Option<Value> {
    let pane = value
        .read_lock::<Pane>()
        .map(|pane| json!({ "window_id": pane.window.id, "pane_id": pane.id }));
    let tab = || {
        value
            .read_lock::<Tab>()
            .map(|tab| json!({ "window_id": tab.window.id, "pane_ids": tab.panes }))
    };
    let window = || value.read_lock::<Window>().map(|window| json!({ "window_id": window.id }));
    pane.or_else(tab).or_else(window)
}
