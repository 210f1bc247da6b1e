//! The shape of the source, as docs/architecture.md describes it. Each rule is also shown to fail.

mod module;
mod rules;
mod tree;

use tree::Tree;

const NONE: [&str; 0] = [];

#[test]
fn no_layer_reaches_up_or_sideways() {
    assert_eq!(rules::layers(&Tree::of_this_crate()), NONE);
}

#[test]
fn a_mod_rs_only_declares_and_re_exports() {
    assert_eq!(rules::indexes(&Tree::of_this_crate()), NONE);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(rules::circles(&Tree::of_this_crate()), NONE);
}

#[test]
fn no_two_types_share_a_name() {
    assert_eq!(rules::names(&Tree::of_this_crate()), NONE);
}

#[test]
fn a_reach_is_seen_however_it_is_spelt() {
    let reaches = |code| {
        rules::layers(&Tree::of([
            ("lib.rs", "pub use run::Runner; pub use support::Help;"),
            ("support/mod.rs", "pub struct Help;"),
            ("run/mod.rs", "pub struct Runner; pub use crate::support::Help;"),
            ("report/mod.rs", ""),
            ("report/page.rs", code),
        ]))
    };
    for code in [
        "use crate::run::Runner;",
        "use crate::{support::Help, run::{self as other}};",
        "use crate::run::*;",
        "use crate::run::Help;",
        "use crate::Runner;",
        "use super::super::run;",
        "use crate as root; fn f(_: root::run::Runner) {}",
        "fn f() { use crate::run; }",
        "fn f() { println!(\"{}\", (crate::run::Runner)); }",
        "mod tests { use super::super::super::run; }",
    ] {
        assert_eq!(reaches(code), ["report/page.rs uses run"], "{code}");
    }
    for code in
        ["use rhai::Map;", "#[derive(rhai::CustomType)] struct A;", "fn f(_: ::rhai::Map) {}"]
    {
        assert_eq!(reaches(code), ["report/page.rs uses rhai"], "{code}");
    }
    let innocent = "/// See [`crate::run`].\nuse crate::Help; const A: &str = \"rhai::Map\"; fn f() { run(); }";
    assert_eq!(reaches(innocent), NONE);
    assert_eq!(rules::layers(&Tree::of([("new.rs", "")])), ["new.rs is in no layer"]);
}

#[test]
fn a_circle_is_seen_through_re_exports() {
    let circles = |last| {
        rules::circles(&Tree::of([
            ("run/mod.rs", "pub use a::A; pub use b::*;"),
            ("run/a.rs", "use super::B; pub struct A;"),
            ("run/b.rs", "pub struct B(super::c::C);"),
            ("run/c.rs", last),
        ]))
    };
    for last in
        ["use crate::run::A;", "use crate::run; struct C(run::A);", "use super::*; struct C(A);"]
    {
        assert_eq!(circles(last), ["run/a.rs -> run/b.rs -> run/c.rs -> run/a.rs"], "{last}");
    }
    assert_eq!(circles("#[cfg(test)] mod tests { use crate::run::A; }"), NONE);
}

#[test]
fn code_in_a_mod_rs_and_a_shared_name_are_seen() {
    let tree = Tree::of([
        ("run/mod.rs", "mod a; pub use a::Plan; const A: u8 = 1;"),
        ("run/a.rs", "pub struct Plan;"),
        ("model/b.rs", "pub enum Plan {}"),
        ("builtin/c.rs", "pub struct Plan;"),
    ]);
    assert_eq!(rules::indexes(&tree), ["run/mod.rs has code of its own"]);
    assert_eq!(rules::names(&tree), ["Plan is in model/b.rs and run/a.rs"]);
}
