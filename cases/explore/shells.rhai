//! Typing into shells: input, a shell that exits, and one that is busy.
import "../lib/shell" as shell;
import "lib/closing" as closing;
import "lib/typing" as typing;
import "lib/world" as worlds;

operation("type", #{
    rule: "Input reaches the pane that it names, visible or not, and no other.",
    needs: typing::methods(),
    weight: 5,
}, |world| {
    let pane = pick_roomy_pane(world, |place, tab| {
        let is_hidden = tab.zoom != () && tab.zoom != place.name;
        if is_hidden { 8 } else if !tab.active { 3 } else if tab.focus != place.name { 2 } else { 1 }
    });
    let word = new_name("word");
    world = typing::await_shell(world, pane);
    // After a resize a shell redraws its prompt over the rows above, hence the margin.
    let command = shell::joining(world.dialect, word, "-ran") + world.dialect.then + world.dialect.margin;
    perform(`${pane}.prompt(${to_json(command)});`);
    perform(`eventually(|| expect(${pane}.text(), "the text of ${pane}").to_contain("${word}-ran"));`);

    let others = world.panes.keys().filter(|other| other != pane);
    let reads = look(`together([${others.map(|other| `[${other}, "pane.read"]`).join(", ")}]);`);
    for (read, at) in reads {
        if word in read.text {
            check(`expect(${others[at]}.text(), "the text of ${others[at]}").not.to_contain("${word}");`);
        }
    }
    look("nebula.snapshot();");
    world + #{ touched: pane }
});

operation("exit a shell", #{
    rule: "A pane whose shell exits goes, and its sibling takes its place.",
    needs: typing::methods(),
    weight: 1.5,
}, |world| {
    only_if(world.panes.len() > 1);
    let pane = pick_roomy_pane(world, |place, tab| 1);
    world = typing::await_shell(world, pane);
    perform(`${pane}.prompt("exit 0");`);
    perform(`eventually(|| expect(${pane}.is_open(), "whether ${pane} is open").to_be_false());`);

    let place = world.panes[pane];
    world.gone[pane] = "exited";
    world = closing::remove_pane(world, pane);
    // Nothing says that an exit treats the focus and the zoom as a close does.
    if place.path != [] { world.tabs[place.tab] += #{ focus: "any", zoom: "any" }; }
    world
});

operation("close while busy", #{
    rule: "A pane, tab or window in which a program runs refuses to close, and nothing changes.",
    needs: typing::methods() + ["pane.send_key", "pane.close", "tab.close", "window.close"],
    weight: 1.5,
}, |world| {
    let pane = pick_roomy_pane(world, |place, tab| if tab.active && tab.focus == place.name { 1 } else { 3 });
    let targets = #{ pane: pane, tab: `${pane}.tab()`, window: `${pane}.window()` };
    let target = targets[pick(targets.keys())];
    let program = if platform() == "windows" { "timeout" } else { "sleep" };
    world = typing::await_shell(world, pane);
    // The shell's start-up files may run the same program, but they have ended once it obeys.
    let word = new_name("word");
    let command = shell::joining(world.dialect, word, "-ran") + world.dialect.then + world.dialect.margin;
    perform(`${pane}.prompt(${to_json(command + world.dialect.then + program + " 600")});`);
    perform(`wait_for(|| "${word}-ran" in ${pane}.text() && ${pane}.procs().processes.some(|it| it.display_name == "${program}"));`);
    perform(`expect_error("confirmation_required", || ${target}.close());`);
    perform(`${pane}.press("control+c");`);
    world + #{ touched: pane }
});

/// A shell's line editor cannot be relied on in a pane of a few cells.
fn pick_roomy_pane(world, weigh) {
    let cramped = world.cramped;
    worlds::pick_pane(world, |place, tab| if place.name in cramped { 0 } else { weigh.call(place, tab) })
}
