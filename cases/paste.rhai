//! A multi-line paste arrives whole or is refused, and either way nothing in it runs.
import "lib/shell" as shell;

let pane = app().pane();
let dialect = shell::dialect(pane);
let word = unique();
let lines = ["1", "2", "3"].map(|n| shell::joining(dialect, word, n));
let pasted = `${lines[0]}${"\n"}${lines[1]}${"\n"}${lines[2]}`;

// A shell turns bracketed paste on a moment after it starts or ends a command, or never.
let delivered = true;
try {
    eventually(|| pane.paste(pasted), if dialect.brackets_pastes { 10 } else { 0.3 });
} catch (error) {
    if error.get("code") != "unsafe_input_mode" { throw error; }
    delivered = false;
}

if delivered {
    // A second paste has to wait for any held-back Enter, so once it shows, that has come too.
    eventually(|| pane.paste("end"));
    let whole = `${lines[0]}\s*\n.*${lines[1]}\s*\n.*${lines[2]}`;
    eventually(|| expect(pane.text(), "the input line").to_match(whole + "end"));
    pane.press("backspace", pasted.len() + 3);
}

// Anything left on the input line would run now, or spoil this command.
shell::expect_live(pane);
expect(pane.text(), "the pane").not.to_match(word + if delivered { "\\d" } else { "" });

record(#{
    safe_delivery_or_refusal: true,
    outcome: if delivered { "delivered" } else { "unsafe_input_mode" },
    multiline_roundtrip: delivered,
    implicit_submission_prevented: true,
    coverage: "runtime_paste_safety",
});
