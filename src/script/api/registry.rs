//! The list of API sections and handle types, and their registration with an engine.

use std::fmt::Display;

use rhai::packages::{Package, StandardPackage};
use rhai::plugin::exported_module;
use rhai::{Engine, Module};

use super::events::Events;
use super::expect::Expectation;
use super::matrix::Matrix;
use super::tokens::Highlighter;
use super::{
    app, data, declarations, events, expect, faults, files, hashing, launching, matrix, models,
    pane, planning, processes, puppets, random, replacements, replay, round_trips, screen,
    screen_hunts, snapshot_files, tokenizer_tests, tokens, variants, verdicts, waits, window,
};
use crate::nebula::{PanePuppet, Screen};
use crate::script::handles::{App, Pane, Process, Tab, Window};
use crate::script::library::{Audience, Library};

/// A heading of the reference page, the scripts that get the functions under it, and those functions.
pub(in crate::script) type Section = (&'static str, Audience, fn() -> Module);

pub(in crate::script) const SECTIONS: &[Section] = &[
    ("Verdicts", Audience::All, || exported_module!(verdicts::functions)),
    ("Matchers", Audience::All, || exported_module!(expect::functions)),
    ("Snapshots", Audience::All, || exported_module!(snapshot_files::functions)),
    ("Waiting", Audience::All, || exported_module!(waits::functions)),
    ("Variants", Audience::All, || exported_module!(variants::functions)),
    ("Runtime", Audience::All, || exported_module!(app::functions)),
    ("Launching", Audience::All, || exported_module!(launching::functions)),
    ("Windows and tabs", Audience::All, || exported_module!(window::functions)),
    ("Panes", Audience::All, || exported_module!(pane::functions)),
    ("Screens", Audience::All, || exported_module!(screen::functions)),
    ("Hunting screens", Audience::All, || exported_module!(screen_hunts::functions)),
    ("Puppets", Audience::All, || exported_module!(puppets::functions)),
    ("Saving round trips", Audience::All, || exported_module!(round_trips::functions)),
    ("Events", Audience::All, || exported_module!(events::functions)),
    ("Processes", Audience::All, || exported_module!(processes::functions)),
    ("Tokens", Audience::All, || exported_module!(tokens::functions)),
    ("Matrices", Audience::All, || exported_module!(matrix::functions)),
    ("Tokenizer tests", Audience::All, || exported_module!(tokenizer_tests::functions)),
    ("Hashing", Audience::All, || exported_module!(hashing::functions)),
    ("Files", Audience::All, || exported_module!(files::functions)),
    ("Data", Audience::All, || exported_module!(data::functions)),
    ("Randomness", Audience::All, || exported_module!(random::functions)),
    ("In suite.rhai", Audience::Declarations, || exported_module!(declarations::functions)),
    ("In faults", Audience::Faults, || exported_module!(faults::functions)),
    ("In models", Audience::Models, || exported_module!(models::functions)),
];

pub(in crate::script) fn library() -> Library {
    let own = [
        StandardPackage::new().as_shared_module(),
        exported_module!(replacements::functions).into(),
    ];
    let sections = SECTIONS.iter().map(|(_, audience, functions)| (*audience, functions().into()));
    // In some roles a common function behaves differently.
    let overrides = [
        (Audience::Declarations, exported_module!(declarations::overrides)),
        (Audience::Models, exported_module!(models::overrides)),
        (Audience::Planning, exported_module!(planning::overrides)),
        (Audience::Planning, exported_module!(tokenizer_tests::planning)),
        (Audience::Replay, exported_module!(replay::overrides)),
        (Audience::NoVerdicts, exported_module!(variants::overrides)),
    ]
    .map(|(audience, module)| (audience, module.into()));
    let own = own.into_iter().map(|module| (Audience::All, module));
    Library(own.chain(sections).chain(overrides).collect())
}

pub(in crate::script) fn register_handles(engine: &mut Engine) {
    handle::<App>(engine, "App");
    handle::<Window>(engine, "Window");
    handle::<Tab>(engine, "Tab");
    handle::<Pane>(engine, "Pane");
    handle::<Screen>(engine, "Screen");
    handle::<PanePuppet>(engine, "Puppet");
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
