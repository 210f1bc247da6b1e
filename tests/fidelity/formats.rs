//! Grammars and themes in the forms in which their authors ship them.

use serde_json::{Value, json};

use crate::common::toy::toy_project;
use crate::common::{Project, each};

const JSON_GRAMMAR: &str = "{ // A comment.\n\"scopeName\": \"source.g\", /* Another. */\n\"patterns\": [{ \"match\": \"(a)\", \"captures\": { \"1\": { \"name\": \"keyword\" } } },],\n}";
const YAML_GRAMMAR: &str = "# A comment.\nscopeName: source.g\npatterns:\n- match: (a)\n  captures:\n    1: {name: keyword}\n";
const PLIST_GRAMMAR: &str = "<dict><!-- A comment. -->\n<key>scopeName</key><string>source.g</string>\n<key>patterns</key><array><dict><key>match</key><string>(?&lt;!b)a</string><key>name</key><string>keyword</string></dict></array></dict>";
const PLIST_THEME: &str = "<dict><key>settings</key><array>\n<dict><key>settings</key><dict><key>foreground</key><string>#111111</string></dict></dict>\n<dict><key>scope</key><string>keyword</string><key>settings</key><dict><key>foreground</key><string>#222222</string></dict></dict></array></dict>";

fn plist(dict: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n{dict}\n</plist>\n"
    )
}

fn grammar(scope: &str, rule: Value) -> String {
    json!({ "scopeName": scope, "patterns": [rule] }).to_string()
}

/// A project whose folders are `first` and `second`, with the grammar `g` and the theme `t`.
fn project() -> Project {
    let folders = r#"["first", "second"]"#;
    let project = Project::new();
    project
        .write("highlighter.json", format!(r#"{{ "grammars": {folders}, "themes": {folders} }}"#));
    project.write("first/g.json", grammar("source.g", json!({ "match": "a", "name": "keyword" })));
    project.write("first/t.json", r#"{ "tokenColors": [] }"#);
    project.write("second/index.json", "[1, 2]");
    project.write("second/settings.yml", "a: [\n");
    project.write(
        "matrices/show.rhai",
        r#"let line = subject().highlight("g", "t", "ab").tokens[0];
        expect(line).not.to_be_empty();
        record(#{ scopes: line.map(|token| token.scopes[-1]), colors: line.map(|token| token.color) });"#,
    );
    project
}

/// The innermost `scopes`, or the `colors`, of the tokens of "ab".
fn shown(project: &Project, field: &str) -> Value {
    project.line("run matrices").exits(0);
    project.json("report.json")["cases"]["show"][field].clone()
}

/// As an editor on Windows may save it.
fn with_mark_and_crlf(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

#[test]
fn a_grammar_in_any_format_overrides_an_earlier_one() {
    let plist = plist(PLIST_GRAMMAR);
    let files = [
        ("g.tmLanguage.json", JSON_GRAMMAR),
        ("g.tmLanguage", &plist),
        ("g.plist", &plist),
        ("g.tmLanguage.yaml", YAML_GRAMMAR),
        ("g.YAML-tmLanguage", YAML_GRAMMAR),
        ("g.yml", YAML_GRAMMAR),
    ];
    each(&files, |(name, text)| {
        let project = project();
        project.edit("first/g.json", "keyword", "overridden");
        project.write(&format!("second/{name}"), with_mark_and_crlf(text));
        assert_eq!(shown(&project, "scopes"), json!(["keyword", "source.g"]));
    });
}

#[test]
fn a_theme_means_what_it_means_to_vs_code() {
    let plist = plist(PLIST_THEME);
    let rule = r##"{ "scope": "keyword", "settings": { "foreground": "#333333" } }"##;
    let (older, newer) = (
        format!(r#"{{ "include": "./base/b.tmTheme", "settings": [{rule}] }}"#),
        format!("{{ // A comment.\n\"include\": \"base/a.json\", \"tokenColors\": [{rule},], }}"),
    );
    let recoloured =
        r##"{ "include": "base/a.json", "colors": { "editor.foreground": "#444444" } }"##;
    let themes = [
        ("t.tmTheme", &*plist, ["#222222", "#111111"]),
        ("t.json", &older, ["#333333", "#111111"]),
        ("t.json", &newer, ["#333333", "#111111"]),
        ("t.json", recoloured, ["#222222", "#444444"]),
    ];
    each(&themes, |(name, text, colors)| {
        let project = project();
        project.write("second/base/a.json", r#"{ "tokenColors": "b.tmTheme" }"#);
        project.write("second/base/b.tmTheme", &plist);
        project.write(&format!("second/{name}"), with_mark_and_crlf(text));
        assert_eq!(shown(&project, "colors"), json!(colors));
    });
}

#[test]
fn a_file_that_cannot_be_used_is_named() {
    let twin = grammar("source.twin", json!({ "match": "a" }));
    let files = [
        ("x.tmLanguage", "<plist><dict><key>", "cannot parse"),
        ("x.yaml", "scopeName: [", "cannot parse"),
        ("x.json", r#"{ "patterns": [{ "match": "a" }] }"#, "needs a `scopeName`"),
        ("x.json", r#"{ "include": "gone.json" }"#, "gone.json"),
        ("x.json", r#"{ "include": "x.json" }"#, "circle"),
        ("x.json", &twin, "also has the scope `source.twin`"),
    ];
    each(&files, |(name, text, cause)| {
        let project = project();
        project.write("second/twin.json", &twin);
        project.write(&format!("second/{name}"), text);
        project.line("run matrices").exits(2).says(name).says(cause);
    });
}

#[test]
fn a_later_folder_wins_by_scope_whatever_the_names() {
    each(&[("a", "z"), ("z", "a")], |(earlier, later)| {
        let project = project();
        let inner = |name| grammar("source.inner", json!({ "match": "a", "name": name }));
        project.write("first/g.json", grammar("source.g", json!({ "include": "source.inner" })));
        project.write(&format!("first/{earlier}.json"), inner("earlier"));
        project.write(&format!("second/{later}.json"), inner("later"));
        assert_eq!(shown(&project, "scopes")[0], "later");
    });
}

#[test]
fn an_extension_gives_its_grammars_themes_and_injections() {
    let project = project();
    let injected = json!({
        "scopeName": "extra", "injectionSelector": "L:source.g", "injectTo": ["source.g"],
        "patterns": [{ "match": "b", "name": "injected" }],
    });
    project.write("second/syntaxes/extra.json", injected.to_string());
    project.write("second/themes/t.tmTheme", plist(PLIST_THEME));
    let manifest = |hosts: &[&str]| {
        let grammars = json!([{ "path": "./syntaxes/extra.json", "injectTo": hosts }]);
        let themes = json!([{ "path": "themes/t.tmTheme", "uiTheme": "vs" }]);
        let manifest = json!({ "contributes": { "grammars": grammars, "themes": themes } });
        project.write("second/package.json", manifest.to_string());
    };
    manifest(&["source.gg"]);
    assert_eq!(shown(&project, "scopes"), json!(["keyword", "source.g"]));
    manifest(&["source"]);
    assert_eq!(shown(&project, "scopes"), json!(["keyword", "injected"]));
    assert_eq!(shown(&project, "colors"), json!(["#222222", "#111111"]));
}

#[test]
fn the_lock_pins_every_file_that_is_read() {
    let project = project();
    project.write("second/g.tmLanguage", plist(PLIST_GRAMMAR));
    project.write("second/t.json", r#"{ "include": "../base.tmTheme" }"#);
    project.write("base.tmTheme", plist(PLIST_THEME));
    project.write("matrices/lib/provenance.rhai", r#"pin(#{ lock: "../../lock.json" });"#);
    project.line("lock").exits(0);
    project.edit("base.tmTheme", "#222222", "#222223");
    project.edit("second/g.tmLanguage", "keyword", "other");
    project
        .line("verify")
        .exits(1)
        .says("base.tmTheme has changed")
        .says("g.tmLanguage has changed");
}

#[test]
fn a_broken_pattern_and_a_missing_include_are_named() {
    let project = toy_project();
    let rule = json!({ "begin": "<", "end": ">", "patterns": [{ "match": "(?<=x(?=y))y" }] });
    project.write("assets/grammars/toy.json", grammar("source.toy", rule));
    project
        .line("hunt --seconds 0.1")
        .exits(2)
        .says("toy#/patterns/0/patterns/0")
        .says("(?<=x(?=y))y");
    project.write("testdata/samples/toy.sample", "<y>");
    project.line("run matrices").exits(2).says("toy#/patterns/0/patterns/0");

    project.write(
        "assets/grammars/toy.json",
        grammar("source.toy", json!({ "include": "source.gone" })),
    );
    project.line("coverage").exits(2).says("source.gone");
}

#[test]
fn a_matrix_follows_the_listing_of_a_folder() {
    let project = toy_project();
    project.edit(
        "matrices/core.rhai",
        r#"["toy"], ["plain"]"#,
        r#"grammars_in("../assets/grammars"), themes_in("../assets/themes")"#,
    );
    project.line("run matrices").exits(0).says("1 of 1 triples");
    project.write("assets/grammars/g.tmLanguage", plist(PLIST_GRAMMAR));
    project.line("run matrices").exits(1).says("no sample for `g`");
    project.edit("matrices/core.rhai", "assets/grammars", "assets/themes");
    project.line("run matrices").exits(1).says("holds no grammar");
}

#[test]
fn another_tools_lock_comes_with_the_script_that_describes_it() {
    let project = Project::with(&[("bundle/grammars/a.json.gz", "a"), ("wasm/onig.wasm", "b")]);
    let hash = rhaiform::provenance::sha256;
    let lock = json!({
        "version": 1,
        "artifacts": { "other.wasm": { "path": "wasm/onig.wasm", "sha256": hash("b") } },
        "grammars": { "a.json.gz": format!("sha256:{}", hash("a")) },
    });
    project.write("provenance.lock.json", lock.to_string());
    let said = project.line("init --highlighter").exits(0).stdout.clone();
    project.line("run matrices").exits(1).says("../../bundle/grammars").lacks("rhaiform lock");
    let script = &said[said.find("pin(").unwrap()..said.find("});").unwrap() + 3];
    project.write("matrices/lib/provenance.rhai", script);
    project.line("verify").exits(0);
}
