//! Drives whatever shell a pane runs. It goes by output alone, so it needs no shell integration.
import "dialects" as dialects;

/// Waits until the pane's shell has printed something, and so is there to be typed at.
fn ready(pane) {
    eventually(|| {
        let text = pane.text();
        expect(text, "the shell's first output").to_match("\\S");
        expect(text, "the shell's first output").not.to_match(dialects::unfinished_greeting());
    }, 20);
}

/// The name of the pane's shell, such as "bash" or "pwsh".
fn name(pane) {
    ready(pane);
    // The shell may sit below `login` or a wrapper in `sh`, and be called "-zsh".
    let names = pane.procs().processes.map(|process| captures(process.display_name.to_lower(), "\\w+|$")[0]);
    let known = names.filter(|name| dialects::of(name) != ());
    if known.is_empty() {
        throw #{
            message: `the pane runs no known shell, only ${names}`,
            help: "add the shell to lib/dialects.rhai",
        };
    }
    known.find(|name| name != "sh") ?? "sh"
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
    submit(pane, dialect(pane), command)
}

/// Has the shell print two words joined, and returns what it printed.
fn print_joined(pane, a, b) {
    let dialect = dialect(pane);
    submit(pane, dialect, joining(dialect, a, b))
}

/// Fails unless the pane's shell runs a command.
fn expect_live(pane) {
    let word = unique();
    expect(print_joined(pane, word, "live"), "the command's output").to_equal(word + "live");
}

/// The pane's folder. Where the runtime does not know it, the shell is asked.
fn folder(pane) {
    let reported = pane.state().cwd;
    if reported != "" { reported } else { output(pane, dialect(pane).folder) }
}

/// Waits out the 400 ms for which Nebula may hold a new pane at a size that is not its own.
fn await_own_size(pane) {
    ready(pane);
    sleep(0.45);
}

/// The width of the pane's PTY, as a program in it sees it.
fn columns(pane) {
    columns(pane, dialect(pane))
}

/// The same, and quicker when the dialect is known.
fn columns(pane, dialect) {
    let numbers = find_all(submit(pane, dialect, dialect.size), "\\d+");
    expect(numbers.len(), "how many numbers the size came as").to_be_at_least(2);
    parse_int(numbers[1])
}

/// Has the shell print the lines `word-1` to `word-n`.
fn count_to(pane, word, n) {
    let dialect = dialect(pane);
    submit(pane, dialect, fill(dialect.count, #{ word: word, n: n }))
}

/// Pastes text. False if the shell keeps bracketed paste off, and not just while it draws a prompt.
fn try_paste(pane, dialect, text) {
    try {
        eventually(|| pane.paste(text), if dialect.brackets_pastes { 10 } else { 0.1 });
    } catch (error) {
        if error.get("code") == "unsafe_input_mode" { return false; }
        throw;
    }
    true
}

/// Closes a pane, tab or window, waiting out whatever its shell runs at start-up or at a prompt.
fn close(target) {
    eventually(|| target.close());
}

/// The same for clean-up, where it is no failure if the target is gone or will not go.
fn discard(target) {
    let is_settled = || {
        try { target.close(); } catch (error) { return error.get("code") != "confirmation_required"; }
        true
    };
    try { eventually(is_settled, 4); } catch {}
}

/// Opens a tab that is closed when the case ends, and returns its pane once the shell is ready.
fn own_pane() {
    own_pane(#{})
}

/// The same, with params such as `cwd`.
fn own_pane(params) {
    let tab = app().window().new_tab(params);
    defer(|| discard(tab));
    let pane = tab.pane();
    ready(pane);
    pane
}

private fn submit(pane, dialect, command) {
    let mark = unique();
    // After a resize a shell redraws a long prompt over the rows above it, hence the margin.
    let start = joining(dialect, mark, "A") + dialect.then;
    let end = dialect.then + joining(dialect, mark, "Z") + dialect.then + dialect.margin;
    pane.prompt(start + command + end);

    // Waiting for the prompt too keeps the next line from being typed ahead of the line editor.
    let text = eventually(|| {
        let parts = pane.read(2000).text.split(mark + "Z");
        if parts.len() < 2 || captures(parts[1], "\\S").is_empty() {
            throw #{
                message: `the shell did not finish: ${command}`,
                expected: "the command's output, then a prompt",
                help: "see what the pane held: the line may never have been submitted",
            };
        }
        parts[0]
    });
    // The first mark may have left the scrollback.
    let printed = text.split(mark + "A")[-1];
    printed.trim();
    printed
}

private fn fill(template, values) {
    for key in values.keys() {
        template.replace("{" + key + "}", values[key].to_string());
    }
    template
}
