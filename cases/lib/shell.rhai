//! Runs commands in whatever shell a pane has. It reads only the pane's text, so it needs no shell
//! integration.
//!
//! Nebula picks up requests every 120 ms, so a function that takes several panes asks them all at once.
import "dialects" as dialects;

/// The focused pane as the latest reply showed it. Unlike `app().pane()`, this costs no request.
fn current_pane() {
    app().pane_in(app().last_snapshot())
}

/// Opens a tab that is closed when the case ends, and returns its pane once the shell is ready.
fn own_pane() {
    own_pane(#{})
}

/// The same, with params for the new tab, such as `cwd`.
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
    defer(|| discard(sibling));
    sibling
}

/// Waits up to 20 s until a pane's shell is ready for input. It also takes an array of panes.
fn ready(panes) {
    let panes = as_array(panes);
    if panes.is_empty() { return; }
    eventually(|| {
        for read in request_each(panes, "pane.read", #{}) {
            expect(read.text, "the shell's first output").to_match("\\S");
            expect(read.text, "the shell's first output").not.to_match(dialects::unfinished_greeting());
        }
    }, 20);
    for pane in panes {
        if pane.note("ready_since") == () { pane.note("ready_since", timestamp()); }
    }
}

/// Waits until a new pane has its real size. Nebula may keep it at a default size for 400 ms.
fn await_own_size(pane) {
    if pane.note("ready_since") == () { ready(pane); }
    sleep(max(0.45 - pane.note("ready_since").elapsed, 0.0));
}

/// The name of the pane's shell, such as "bash" or "pwsh". A pane is asked only once.
fn name(pane) {
    identify_shells([pane]);
    pane.note("shell")
}

/// Like `name`, but from a result of `pane.procs()`. Use it after starting another shell in a pane.
fn name_from(pane, tree) {
    let names = tree.processes.map(|process| program_name(process));
    let known = names.filter(|name| dialects::of(name) != ());
    if known.is_empty() {
        throw #{
            message: `the pane runs no known shell, only ${names}`,
            help: "add the shell to lib/dialects.rhai",
        };
    }
    // An `sh` may be only a script that starts the real shell, so prefer any other shell.
    let shell_name = known.find(|name| name != "sh") ?? "sh";
    pane.note("shell", shell_name);
    shell_name
}

/// The commands for the pane's shell. dialects.rhai lists them.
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

/// The same, but it waits up to this many seconds.
fn output(pane, command, seconds) {
    run_in_each([pane], |dialect| command, seconds)[0]
}

/// Has the shell print two words joined, and returns what it printed.
fn print_joined(pane, a, b) {
    output(pane, joining(dialect(pane), a, b))
}

/// Fails unless a pane's shell can run a command. It also takes an array of panes.
fn expect_live(panes) {
    let word = unique();
    let outputs = run_in_each(as_array(panes), |dialect| joining(dialect, word, "live"), 10);
    for printed in outputs {
        expect(printed, "the command's output").to_equal(word + "live");
    }
}

/// The pane's working folder, taken from the snapshot. If the snapshot has none, it asks the shell.
fn folder(pane, snapshot) {
    let reported = pane.state_in(snapshot).cwd;
    if reported != "" { reported } else { output(pane, dialect(pane).folder) }
}

/// The width of the pane's PTY, as a program in it sees it.
fn columns(pane) {
    columns_of([pane])[0]
}

/// The widths of an array of panes, all measured at the same time.
fn columns_of(panes) {
    let outputs = run_in_each(panes, |dialect| dialect.size, 10);
    outputs.map(|printed| {
        // The rows come first, and then the columns.
        let numbers = find_all(printed, "\\d+");
        expect(numbers.len(), "the count of numbers in the printed size").to_be_at_least(2);
        parse_int(numbers[1])
    })
}

/// Has the shell print the lines `word-1` to `word-n`.
fn count_to(pane, word, n) {
    output(pane, fill(dialect(pane).count, #{ word: word, n: n }))
}

/// Pastes text and returns true, or returns false if the shell does not turn bracketed paste on.
fn try_paste(pane, dialect, text) {
    // Even a shell that has bracketed paste turns it off until it has drawn its prompt, so retry.
    let seconds = if dialect.brackets_pastes { 10 } else { 0.1 };
    try {
        wait_for(|| pane.paste(text), seconds);
    } catch (error) {
        if error.get("code") == "unsafe_input_mode" { return false; }
        throw;
    }
    true
}

/// Closes a pane, tab or window. It retries for up to 10 s, because a shell counts as busy while
/// it runs its start-up files or prepares a prompt.
fn close(target) {
    wait_for(|| {
        target.close();
        true
    });
}

/// Like `close`, but for clean-up, when the target may have gone already. It fails only if the target
/// stays busy, because later cases would then meet the pane and its program.
fn discard(target) {
    let is_finished = || {
        try {
            target.close();
        } catch (error) {
            // Only a busy target is worth another try.
            if error.get("code") == "confirmation_required" { return false; }
        }
        true
    };
    try {
        wait_for(is_finished, 3);
    } catch {
        throw #{
            message: `${target} is left open, because it still runs ${running_programs(target).join(" and ")}`,
            help: "end the program before the case ends, or use `pane.puppet()`, which ends by itself",
        };
    }
}

/// The names of the programs, other than shells, in a pane, tab or window.
private fn running_programs(target) {
    let panes = switch type_of(target) {
        "Pane" => [target],
        "Tab" => target.panes(),
        _ => app().panes().filter(|pane| pane.window().id == target.id),
    };
    let names = [];
    for tree in request_each(panes, "pane.procs", #{}) {
        names += tree.processes.extract(1).map(|process| program_name(process));
    }
    names.filter(|name| dialects::of(name) == ()).map(|name| "`" + name + "`")
}

private fn as_array(panes) {
    if type_of(panes) == "array" { panes } else { [panes] }
}

/// Sends the same request for each pane, all at once, and returns the results in order.
private fn request_each(panes, method, params) {
    together(panes.map(|pane| [pane, method, params]))
}

/// The first word of a process's name, in lower case, so "-zsh" gives "zsh" and "CMD.exe" gives "cmd".
private fn program_name(process) {
    find_all(process.display_name.to_lower(), "\\w+").get(0) ?? ""
}

/// Finds out which shell each pane runs, and keeps that in the pane's note "shell".
private fn identify_shells(panes) {
    let unidentified = panes.filter(|pane| pane.note("shell") == ());
    if unidentified.is_empty() { return; }
    ready(unidentified);
    for (tree, index) in request_each(unidentified, "pane.procs", #{}) {
        name_from(unidentified[index], tree);
    }
}

/// Runs a command in each pane, and returns what each one printed. `command_for` gets a pane's
/// dialect, and returns the command.
private fn run_in_each(panes, command_for, seconds) {
    identify_shells(panes);
    let marker = unique();
    let commands = panes.map(|pane| command_for.call(dialect(pane)));
    let prompts = panes.map(|pane, index| {
        let line = with_markers(dialect(pane), commands[index], marker);
        [pane, "pane.prompt", #{ text: line, submit: true }]
    });
    together(prompts);

    wait_for(|| {
        let reads = request_each(panes, "pane.read", #{ lines: 2000 });
        reads.map(|read, index| {
            let printed = between_markers(read.text, marker);
            if printed == () {
                throw #{
                    message: `the shell did not finish in ${panes[index]}: ${commands[index]}`,
                    expected: "the command's output, then a prompt",
                    help: "the line may never have been submitted; for a slow command, give `shell::output` a time limit",
                };
            }
            printed
        })
    }, seconds)
}

/// A line that prints the marker and "A", runs the command, and then prints the marker and "Z".
private fn with_markers(dialect, command, marker) {
    // Blank lines come last, because after a resize a shell redraws a long prompt over the rows above it.
    [joining(dialect, marker, "A"), command, joining(dialect, marker, "Z"), dialect.margin].join(dialect.then)
}

/// What such a line's command printed, or `()` if the shell has not finished it.
private fn between_markers(text, marker) {
    let parts = text.split(marker + "Z");
    // The next prompt must be there too, or the next line would be typed before the shell can edit it.
    let has_prompt = parts.len() >= 2 && !captures(parts[1], "\\S").is_empty();
    if !has_prompt { return (); }
    // If the first marker has scrolled out of the history, this takes all the text that is left.
    let printed = parts[0].split(marker + "A")[-1];
    printed.trim();
    printed
}

/// Replaces each `{key}` in the template with that key's value.
private fn fill(template, values) {
    for key in values.keys() {
        template.replace("{" + key + "}", values[key].to_string());
    }
    template
}
