//! Its own functions have names that later releases give to the API. Its own come first.
import "lib/own" as own;

fn start_app(options) { "start_app" }
fn start_app() { "start_app" }
fn platform() { "platform" }
fn only_on(a) { "only_on" }
fn only_on(a, b) { "only_on" }
fn each(name, values, action) { "each" }
fn known_failure(reason) { "known_failure" }
fn timeout(seconds) { "timeout" }
fn wait_for(action) { "wait_for" }
fn wait_for(action, seconds) { "wait_for" }
fn temp_dir() { "temp_dir" }
fn append_file(path, text) { "append_file" }
fn remove_file(path) { "remove_file" }
fn which(name) { "which" }
fn write_file(path, text, options) { "write_file" }
fn strict() { "strict" }
fn isolated() { "isolated" }
fn join(items, separator) { "join" }
fn repeat(text, times) { "repeat" }
fn lines(text) { "lines" }

expect([start_app(#{}), start_app(), platform(), only_on("none"), only_on("no", "ne")])
    .to_equal(["start_app", "start_app", "platform", "only_on", "only_on"]);
expect([each("a", [1], || 1), known_failure("a"), timeout(0), wait_for(|| false), wait_for(|| false, 1)])
    .to_equal(["each", "known_failure", "timeout", "wait_for", "wait_for"]);
expect([temp_dir(), append_file("a", "b"), remove_file("a"), which("sh"), write_file("a", "b", #{})])
    .to_equal(["temp_dir", "append_file", "remove_file", "which", "write_file"]);
expect([strict(), isolated(), join(["a"], ","), repeat("a", 2), lines("a")])
    .to_equal(["strict", "isolated", "join", "repeat", "lines"]);
expect(eventually(|| { expect(platform()).to_equal("platform"); Fn("which").call("sh") })).to_equal("which");
expect([own::platform(), own::both()]).to_equal(["a module's own", ["a module's own", ["a", "b"]]]);

// The same for methods, where the object is `this`.
fn quit() { "quit" }
fn start() { "start" }
fn log() { "log" }
fn screen() { "screen" }
fn wait_for_text(text) { "wait_for_text" }
fn to_match_snapshot(name) { this.to_equal(name); "to_match_snapshot" }
fn join(separator) { "join" }
fn repeat(times) { "repeat" }
fn lines() { "lines" }

expect([app().quit(), app().start(), app().log(), app().pane().screen(), app().pane().wait_for_text("a")])
    .to_equal(["quit", "start", "log", "screen", "wait_for_text"]);
expect([expect("a").to_match_snapshot("a"), ["a"].join(","), "a".repeat(2), "a".lines()])
    .to_equal(["to_match_snapshot", "join", "repeat", "lines"]);
