//! A second window has a shell of its own, and closing it leaves the first one running.
import "../lib/shell" as shell;

requires("window.create");
let ids = || app().windows().map(|window| window.id);
let before = ids.call();
let first = app().pane();

let window = app().new_window();
if window.id !in before { defer(|| shell::discard(window)); }
expect(ids.call(), "the windows").to_equal(before + [window.id]);

let word = unique();
expect(shell::print_joined(window.pane(), word, "2"), "the second window's output").to_equal(word + "2");
expect(first.text(), "the first window's text").not.to_contain(word);

shell::close(window);
eventually(|| expect(ids.call(), "the windows left").to_equal(before));

record(#{ own_shell: true, closes_alone: true });
