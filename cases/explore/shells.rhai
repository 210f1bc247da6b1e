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
    // Input is likeliest to go astray when its pane is out of sight or does not have the focus.
    let pane = pick_pane_to_type_in(world, |place, tab| {
        let is_hidden_by_zoom = tab.zoom != () && tab.zoom != place.name;
        if is_hidden_by_zoom { 8 } else if !tab.active { 3 } else if tab.focus != place.name { 2 } else { 1 }
    });
    let word = new_name("word");
    world = typing::await_shell(world, pane);
    perform(`${pane}.prompt(${to_json(marker_command(world.dialect, word))});`);
    perform(`eventually(|| expect(${pane}.text(), "the text of ${pane}").to_contain("${word}-ran"));`);

    for other in world.panes.keys().filter(|other| other != pane) {
        check(`expect(${other}.text(), "the text of ${other}").not.to_contain("${word}");`);
    }
    worlds::refresh_snapshot();
    world.last_pane = pane;
    world
});

operation("exit a shell", #{
    rule: "A pane whose shell exits goes, and its sibling takes its place.",
    needs: typing::methods(),
    weight: 1.5,
}, |world| {
    only_if(world.panes.len() > 1);
    let pane = pick_pane_to_type_in(world, |place, tab| 1);
    world = typing::await_shell(world, pane);
    perform(`${pane}.prompt("exit 0");`);
    perform(`eventually(|| expect(${pane}.is_open(), "whether ${pane} is open").to_be_false());`);

    let place = world.panes[pane];
    world.gone[pane] = "exited";
    world = closing::remove_pane(world, pane);
    // It is not known whether an exit moves the focus and ends the zoom as a close does.
    if !place.is_alone { world.tabs[place.tab] += #{ focus: "any", zoom: "any" }; }
    world
});

operation("close while busy", #{
    rule: "A pane, tab or window in which a program runs refuses to close, and nothing changes.",
    needs: typing::methods() + ["pane.close", "tab.close", "window.close"],
    weight: 1.5,
}, |world| {
    // Prefer panes without the focus, in case the app asks only the focused one whether it is busy.
    let pane = pick_pane_to_type_in(world, |place, tab| if tab.active && tab.focus == place.name { 1 } else { 3 });
    let targets = #{ pane: pane, tab: `${pane}.tab()`, window: `${pane}.window()` };
    let target = targets[pick(targets.keys())];
    let program = new_name("program");
    world = typing::await_shell(world, pane);

    // The app may keep its list of processes for a moment, so wait until it has seen the puppet.
    perform(`let ${program} = ${pane}.puppet();`);
    perform(`wait_for(|| ${pane}.procs().processes.some(|process| process.pid == ${program}.pid));`);

    perform(`expect_error("confirmation_required", || ${target}.close());`);
    perform(`${program}.quit(0);`);
    world.last_pane = pane;
    world
});

/// A command that prints the marker "WORD-ran". Blank lines follow it, because after a resize a
/// shell redraws its prompt over the rows above.
fn marker_command(dialect, word) {
    shell::joining(dialect, word, "-ran") + dialect.then + dialect.margin
}

/// Like `worlds::pick_pane`, but it leaves out the panes that have been too small to type into.
fn pick_pane_to_type_in(world, weigh) {
    let too_small = world.too_small;
    worlds::pick_pane(world, |place, tab| if place.name in too_small { 0 } else { weigh.call(place, tab) })
}
