//! A second window has a shell of its own, and closing it leaves the first one running.
import "../lib/shell" as shell;

fn window_ids() {
    app().windows().map(|window| window.id)
}

requires("window.create");
let ids_before = window_ids();
let first_pane = app().pane();

let window = app().new_window();
// A faulty app may return its first window. Closing that one would end the app for later cases.
if window.id !in ids_before { defer(|| shell::discard(window)); }
expect(window_ids(), "the windows").to_equal(ids_before + [window.id]);

let word = unique();
expect(shell::print_joined(window.pane(), word, "2"), "the second window's output").to_equal(word + "2");
expect(first_pane.text(), "the first window's text").not.to_contain(word);

shell::close(window);
eventually(|| expect(window_ids(), "the windows left").to_equal(ids_before));

record(#{ own_shell: true, closes_alone: true });
