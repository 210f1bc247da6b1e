//! After a burst of 600 lines, at least 500 of them are in the history, whole and in order.
import "lib/shell" as shell;

const LINES = 600;
let pane = shell::current_pane();
let word = unique();

shell::count_to(pane, word, LINES);
let reads = together([[pane, "pane.read"], [pane, "pane.read", #{ lines: 2000 }]]);
expect(reads[0].text, "the tail").to_contain(`${word}-${LINES}`);

let read = reads[1];
expect(read.history_available, "the number of history rows").to_be_at_least(500);

let kept = find_all(read.text, `(?m)^${word}-\d(?:.*\S)?`);
let first = LINES - kept.len() + 1;
expect(kept, "the burst's lines").to_equal(kept.map(|line, index| `${word}-${first + index}`));

// The screen has the last lines and a prompt; only the rest are history.
let screen_rows = max(read.returned_lines - read.history_available, 0);
let on_screen = find_all(pane.read(max(screen_rows, 1)).text, `${word}-\d`).len();
expect(kept.len() - on_screen, "the number of its lines in the history").to_be_at_least(500);

record(#{
    generated_lines: LINES,
    completion_marker_seen: true,
    history_at_least_500: true,
    history_available: read.history_available,
});
