//! A multi-line paste arrives whole or is refused, and either way nothing in it runs.
import "lib/shell" as shell;
import "lib/watch" as watch;

let pane = shell::current_pane();
let dialect = shell::dialect(pane);
let word = unique();
defer(|| if word in pane.text() { pane.press("backspace", 128); });

// Each line would print the word and a digit, which none of them contains.
let lines = [1, 2, 3].map(|n| shell::joining(dialect, word, n));
let pasted = lines.join("\n");

let delivered = shell::try_paste(pane, dialect, pasted);
if delivered {
    // A second paste has to wait for any held-back Enter, so once it shows, that has come too.
    let end = unique();
    wait_for(|| pane.paste(end));
    eventually(|| expect(pane.text(), "the end of the paste").to_contain(end));
    // An Enter may also come a tick or so later.
    let text = watch::throughout(0.05, || {
        let text = pane.text();
        expect(find_all(text, word + "\\d"), "the output of pasted lines").to_be_empty();
        text
    });

    let shown = text.split("\n").filter(|row| word in row).extract(-3);
    expect(shown.len(), "the number of pasted lines").to_equal(3);
    for (line, index) in [lines[0], lines[1], lines[2] + end] {
        expect(shown[index], "a pasted line").to_contain(line);
    }
    pane.press("backspace", pasted.len() + end.len());
}

// Anything left on the input line now runs, or spoils this command.
let after = shell::print_joined(pane, "still", "empty");
if delivered {
    expect(find_all(pane.text(), word + "\\d"), "what was left on the input line").to_be_empty();
} else {
    expect(find_all(pane.text(), word + ".*"), "what a refused paste wrote").to_be_empty();
}
expect(after, "the next command's output").to_equal("stillempty");

record(#{
    safe_delivery_or_refusal: true,
    outcome: if delivered { "delivered" } else { "unsafe_input_mode" },
    multiline_roundtrip: delivered,
    implicit_submission_prevented: true,
    coverage: "runtime_paste_safety",
});
