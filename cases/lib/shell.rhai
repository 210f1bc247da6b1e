//! Drives whatever shell a pane runs. It goes by output alone, so it needs no shell integration.
//!
//! Nebula answers once a tick, so the functions that take several panes ask them all at once.
import "dialects" as dialects;

/// The focused pane as the latest reply showed it. Unlike `app().pane()`, this costs no request.
fn current_pane() {
    app().pane_in(app().last_snapshot())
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

/// Splits a pane, and returns the new one, which is closed when the case ends.
fn own_split(pane, direction) {
    let sibling = pane.split(direction);
    defer(|| if app().panes_in(app().last_snapshot()).some(|open| open.id == sibling.id) { discard(sibling) });
    sibling
}

/// Waits until the shell of a pane, or of each in an array, is there to be typed at.
fn ready(panes) {
    let panes = as_array(panes);
    eventually(|| for read in ask_each(panes, "pane.read", #{}) {
        expect(read.text, "the shell's first output").to_match("\\S");
        expect(read.text, "the shell's first output").not.to_match(dialects::unfinished_greeting());
    }, 20);
    for pane in panes {
        pane.note("ready_since", pane.note("ready_since") ?? timestamp());
    }
}

/// Waits out the 400 ms for which Nebula may hold a new pane at a size that is not its own.
fn await_own_size(pane) {
    if pane.note("ready_since") == () { ready(pane); }
    sleep(max(0.45 - pane.note("ready_since").elapsed, 0.0));
}

/// The name of the pane's shell, such as "bash" or "pwsh". A pane is asked only once.
fn name(pane) {
    get_to_know([pane]);
    pane.note("shell")
}

/// The same, taken from a result of `pane.procs()`. Use it after starting another shell in a pane.
fn name_from(pane, tree) {
    // The shell may sit below `login` or a wrapper in `sh`, and be called "-zsh".
    let names = tree.processes.map(|process| captures(process.display_name.to_lower(), "\\w+|$")[0]);
    let known = names.filter(|name| dialects::of(name) != ());
    if known.is_empty() {
        throw #{
            message: `the pane runs no known shell, only ${names}`,
            help: "add the shell to lib/dialects.rhai",
        };
    }
    pane.note("shell", known.find(|name| name != "sh") ?? "sh");
    pane.note("shell")
}

/// How the pane's shell spells things: see dialects.rhai.
fn dialect(pane) {
    dialects::of(name(pane))
}

/// A command that prints `a` and `b` as one word, which the command itself does not contain.
fn joining(dialect, a, b) {
    fill(dialect.joined, #{ a: a, b: b })
}

/// Runs a command, waits up to 10 s for the next prompt, and returns what the command printed.
fn output(pane, command) {
    output(pane, command, 10)
}

/// The same, with a time limit of its own.
fn output(pane, command, seconds) {
    run_in_each([pane], |dialect| command, seconds)[0]
}

/// Has the shell print two words joined, and returns what it printed.
fn print_joined(pane, a, b) {
    output(pane, joining(dialect(pane), a, b))
}

/// Fails unless the shell of a pane, or of each in an array, runs a command.
fn expect_live(panes) {
    let word = unique();
    for printed in run_in_each(as_array(panes), |dialect| joining(dialect, word, "live"), 10) {
        expect(printed, "the command's output").to_equal(word + "live");
    }
}

/// The pane's folder, as this snapshot has it. Where it has none, the shell is asked.
fn folder(pane, snapshot) {
    let reported = pane.state_in(snapshot).cwd;
    if reported != "" { reported } else { output(pane, dialect(pane).folder) }
}

/// The width of the pane's PTY, as a program in it sees it.
fn columns(pane) {
    columns_of([pane])[0]
}

/// The same for each pane of an array.
fn columns_of(panes) {
    run_in_each(panes, |dialect| dialect.size, 10).map(|size| {
        let numbers = find_all(size, "\\d+");
        expect(numbers.len(), "how many numbers the size came as").to_be_at_least(2);
        parse_int(numbers[1])
    })
}

/// Has the shell print the lines `word-1` to `word-n`.
fn count_to(pane, word, n) {
    output(pane, fill(dialect(pane).count, #{ word: word, n: n }))
}

/// Pastes text. False if the shell keeps bracketed paste off, and not just while it draws a prompt.
fn try_paste(pane, dialect, text) {
    try {
        wait_for(|| pane.paste(text), if dialect.brackets_pastes { 10 } else { 0.1 });
    } catch (error) {
        if error.get("code") == "unsafe_input_mode" { return false; }
        throw;
    }
    true
}

/// Closes a pane, tab or window, waiting out whatever its shell runs at start-up or at a prompt.
fn close(target) {
    wait_for(|| { target.close(); true });
}

/// The same for clean-up, where it is no failure if the target is gone or will not go.
fn discard(target) {
    let is_settled = || {
        try { target.close(); } catch (error) { return error.get("code") != "confirmation_required"; }
        true
    };
    try { wait_for(is_settled, 4); } catch {}
}

private fn as_array(panes) {
    if type_of(panes) == "array" { panes } else { [panes] }
}

private fn ask_each(panes, method, params) {
    together(panes.map(|pane| [pane, method, params]))
}

private fn get_to_know(panes) {
    let strangers = panes.filter(|pane| pane.note("shell") == ());
    if strangers.is_empty() { return; }
    ready(strangers);
    for (tree, index) in ask_each(strangers, "pane.procs", #{}) {
        name_from(strangers[index], tree);
    }
}

/// Runs in each pane the command that `spell` gives for its dialect, and returns what each printed.
private fn run_in_each(panes, spell, seconds) {
    get_to_know(panes);
    let mark = unique();
    let commands = panes.map(|pane| spell.call(dialect(pane)));
    together(panes.map(|pane, index| [pane, "pane.prompt", #{ text: marked(dialect(pane), commands[index], mark), submit: true }]));

    wait_for(|| ask_each(panes, "pane.read", #{ lines: 2000 }).map(|read, index| {
        // Waiting for the prompt too keeps the next line from being typed ahead of the line editor.
        let parts = read.text.split(mark + "Z");
        if parts.len() < 2 || captures(parts[1], "\\S").is_empty() {
            throw #{
                message: `the shell did not finish in ${panes[index]}: ${commands[index]}`,
                expected: "the command's output, then a prompt",
                help: "the line may never have been submitted; for a slow command, give `shell::output` a time limit",
            };
        }
        // The first mark may have left the scrollback.
        let printed = parts[0].split(mark + "A")[-1];
        printed.trim();
        printed
    }), seconds)
}

/// A line that prints the mark before and after the command's output.
private fn marked(dialect, command, mark) {
    // After a resize a shell redraws a long prompt over the rows above it, hence the margin.
    [joining(dialect, mark, "A"), command, joining(dialect, mark, "Z"), dialect.margin].join(dialect.then)
}

private fn fill(template, values) {
    for key in values.keys() {
        template.replace("{" + key + "}", values[key].to_string());
    }
    template
}
