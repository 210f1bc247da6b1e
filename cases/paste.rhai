//! A multi-line paste arrives whole or is refused, and either way nothing in it runs.
import "lib/shell" as shell;
import "lib/watch" as watch;

let pane = shell::current_pane();
let dialect = shell::dialect(pane);
let word = unique();
// If the case fails half-way, erase the paste so that later cases find an empty input line.
defer(|| if word in pane.text() { pane.press("backspace", 128); });

// A line that runs prints the word with a digit straight after it. No line contains that text itself.
let lines = [1, 2, 3].map(|digit| shell::joining(dialect, word, digit));
let output_pattern = word + "\\d";
let pasted = lines.join("\n");

let delivered = shell::try_paste(pane, dialect, pasted);
if delivered {
    // Nebula refuses input while it holds an Enter back. So once a second paste shows, any Enter
    // that was held back after the first one has arrived too.
    let end_marker = unique();
    wait_for(|| pane.paste(end_marker));
    eventually(|| expect(pane.text(), "the end of the paste").to_contain(end_marker));

    // A faulty app may also send an Enter a moment later, so keep watching.
    let text = watch::throughout(0.05, || {
        let text = pane.text();
        expect(find_all(text, output_pattern), "the output of pasted lines").to_be_empty();
        text
    });

    // The shell may have drawn the input more than once, so take the last three rows that show it.
    let shown = text.split("\n").filter(|row| word in row).extract(-3);
    expect(shown.len(), "the number of pasted lines").to_equal(3);
    let expected_lines = lines;
    expected_lines[-1] += end_marker;
    for (line, index) in expected_lines {
        expect(shown[index], "a pasted line").to_contain(line);
    }
    pane.press("backspace", pasted.len() + end_marker.len());
}

// If anything is left on the input line, it either runs now or spoils this command.
let printed = shell::print_joined(pane, "still", "empty");
if delivered {
    expect(find_all(pane.text(), output_pattern), "what was left on the input line").to_be_empty();
} else {
    expect(find_all(pane.text(), word + ".*"), "what a refused paste wrote").to_be_empty();
}
expect(printed, "the next command's output").to_equal("stillempty");

record(#{
    safe_delivery_or_refusal: true,
    outcome: if delivered { "delivered" } else { "unsafe_input_mode" },
    multiline_roundtrip: delivered,
    implicit_submission_prevented: true,
    coverage: "runtime_paste_safety",
});
