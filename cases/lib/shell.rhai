//! Drives whatever shell a pane runs. It goes by output alone, so it needs no shell integration.
import "dialects" as dialects;

/// Waits until the pane's shell has printed something, and so is there to be typed at.
fn ready(pane) {
    eventually(|| expect(pane.text(), "the pane's text").to_match("\\S"), 20);
}

/// The name of the pane's shell, such as "bash" or "pwsh".
fn name(pane) {
    ready(pane);
    // On macOS the shell may sit below `login`, and be called "-zsh".
    let names = pane.procs().processes.map(|process| captures(process.display_name.to_lower(), "\\w+")[0]);
    let known = names.find(|name| dialects::of(name) != ());
    if known == () {
        throw #{
            message: `the pane runs no known shell, only ${names}`,
            help: "add the shell to lib/dialects.rhai",
        };
    }
    known
}

/// How the pane's shell spells things: see dialects.rhai.
fn dialect(pane) {
    dialects::of(name(pane))
}

/// A command that prints `a` and `b` as one word, which the command itself does not contain.
fn joining(dialect, a, b) {
    fill(dialect.joined, #{ a: a, b: b })
}

/// Runs a command, waits for the next prompt, and returns what the command printed.
fn output(pane, command) {
    let dialect = dialect(pane);
    let mark = unique();
    pane.prompt(joining(dialect, mark, "A") + dialect.then + command + dialect.then + joining(dialect, mark, "Z"));

    let text = eventually(|| {
        let text = pane.read(2000).text;
        let end = text.index_of(mark + "Z");
        if end < 0 || captures(text.sub_string(end + 9), "\\S").is_empty() {
            throw #{
                message: `the shell did not finish: ${command}`,
                expected: "the command's output, then a prompt",
                help: "see what the pane held: the line may never have been submitted",
            };
        }
        text.sub_string(0, end)
    });
    // The first mark may have left the scrollback.
    let printed = text.split(mark + "A")[-1];
    printed.trim();
    printed
}

/// Has the shell print two words joined, and returns what it printed.
fn print_joined(pane, a, b) {
    output(pane, joining(dialect(pane), a, b))
}

/// Fails unless the pane's shell runs a command.
fn expect_live(pane) {
    let word = unique();
    expect(print_joined(pane, word, "live"), "the command's output").to_equal(word + "live");
}

/// The width of the pane's PTY, as a program in it sees it.
fn columns(pane) {
    let numbers = find_all(output(pane, dialect(pane).size), "\\d+");
    expect(numbers.len(), "how many numbers the size came as").to_be_at_least(2);
    parse_int(numbers[1])
}

/// Has the shell print the lines `word-1` to `word-n`.
fn count_to(pane, word, n) {
    output(pane, fill(dialect(pane).count, #{ word: word, n: n }))
}

/// Closes a pane unless it is gone, waiting out whatever its shell runs at start-up or at a prompt.
fn close(pane) {
    if pane.is_open() {
        eventually(|| pane.close());
    }
}

private fn fill(template, values) {
    for key in values.keys() {
        template.replace("{" + key + "}", values[key].to_string());
    }
    template
}
