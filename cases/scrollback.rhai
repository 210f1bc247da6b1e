//! After a burst of 600 lines, at least 500 of them are in the history, whole and in order.
import "lib/shell" as shell;

const LINES = 600;
let pane = shell::current_pane();
let word = unique();

shell::count_to(pane, word, LINES);
expect(pane.text(), "the tail").to_contain(`${word}-${LINES}`);

let read = pane.read(2000);
expect(read.history_available, "the number of history rows").to_be_at_least(500);

// The oldest lines may be gone, but those that are kept must count up to the last without a gap.
// The pattern takes the whole line, except for blanks at its end, so that stray text shows.
let kept = find_all(read.text, `(?m)^${word}-\d(?:.*\S)?`);
expect(kept, "the burst's lines").not.to_be_empty();
let first_number = parse_int(find_all(kept[0].sub_string(word.len()), `\d+`)[0]);
let expected = [];
for number in first_number..=LINES {
    expected.push(`${word}-${number}`);
}
expect(join(kept, "\n"), "the burst's lines").to_equal(join(expected, "\n"));

// The newest lines are still on the screen, so they do not count as history.
let screen_rows = max(read.returned_lines - read.history_available, 1);
let lines_on_screen = find_all(pane.read(screen_rows).text, `${word}-\d`).len();
expect(kept.len() - lines_on_screen, "the number of its lines in the history").to_be_at_least(500);

record(#{
    generated_lines: LINES,
    completion_marker_seen: true,
    history_at_least_500: true,
    history_available: read.history_available,
});
