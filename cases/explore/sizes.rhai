//! The sizes of PTYs, as the programs in them see them.
import "../lib/shell" as shell;
import "lib/typing" as typing;
import "lib/world" as worlds;

const RULE = "In the drawn tab, the size of each PTY comes to follow its share of the layout.";

// Nothing in the API says how large a window is, so its first pane is asked, before anything else.
operation("measure a window", #{ rule: RULE, needs: typing::methods(), weight: 1000 }, |world| {
    only_if(world.untouched != ());
    let pane = world.untouched;
    let whole = new_name("whole");
    world = typing::await_shell(world, pane);
    define_size_of(world.dialect);
    let size = look(`let ${whole} = { sleep(1); size_of.call(${pane}) }; // The first size is held for a while.`);
    world.sizes[`${worlds::tab_of(world, pane).window}`] = size + #{ variable: whole };
    world + #{ untouched: (), measured: drawn(world) }
});

operation("measure panes", #{
    rule: RULE,
    needs: typing::methods(),
    weight: |world| if world.sizes.is_empty() || drawn(world) == world.measured { 0 } else { 1000 },
}, |world| {
    let sizes = world.sizes;
    let pane = worlds::pick_tab(world, |tab| if tab.active && `${tab.window}` in sizes { 1 } else { 0 });
    let tab = worlds::tab_of(world, pane);
    let places = if tab.zoom == () {
        worlds::panes_in(world, [world.panes[pane].tab]).map(|name| world.panes[name])
    } else {
        [#{ name: tab.zoom, path: [], columns: 1.0, rows: 1.0 }]
    };
    places.retain(|place| min(place.columns, place.rows) >= 0.1);
    // A window behind another may not be drawn.
    if world.tabs.some(|other| other.window != tab.window) && "window.focus" in world.methods {
        perform(`${pane}.window().focus();`);
    }

    let whole = sizes[`${tab.window}`];
    let doubtful = [];
    for place in places {
        for extent in ["columns", "rows"] {
            // Each split may spend a few cells on its divider.
            doubtful.push(#{ pane: place.name, extent: extent, share: place[extent], slack: 4 + place.path.len() });
        }
    }
    // All are asked at once, and again because a PTY may follow late. Only those still wrong are waited for.
    for round in 0..2 {
        let found = measure_all(world, doubtful.map(|it| it.pane));
        doubtful.retain(|it| it.pane !in found || abs(found[it.pane][it.extent] - whole[it.extent] * it.share) > it.slack);
    }
    for it in doubtful {
        let wanted = `${whole.variable}.${it.extent} * ${round(it.share * 1000.0) / 1000.0}`;
        check(`eventually(|| expect(size_of.call(${it.pane}).${it.extent}, "the ${it.extent} of ${it.pane}").to_be_close_to(${wanted}, ${it.slack}));`);
    }
    look("nebula.snapshot();");
    world + #{ measured: drawn(world) }
});

fn drawn(world) {
    world.tabs.filter(|tab| tab.active).map(|tab| [tab.layout, tab.zoom])
}

/// A command that prints the size between two marks.
fn size_command(dialect, mark) {
    [shell::joining(dialect, mark, "A"), dialect.size, shell::joining(dialect, mark, "Z")].join(dialect.then)
}

/// Finds the rows and the columns in what that command printed.
fn size_pattern(mark) {
    `(?s)${mark}A\D+(\d+)\D+(\d+).*${mark}Z`
}

/// Gives the case a closure that measures one pane.
fn define_size_of(dialect) {
    let code = #"
        let size_of = |pane| {
            let mark = unique();
            wait_for(|| captures(pane.text(), "\\S"));
            pane.prompt(`COMMAND`);
            let size = wait_for(|| captures(pane.text(), `PATTERN`), 5);
            #{ rows: parse_int(size[1]), columns: parse_int(size[2]) }
        };
    "#;
    code.replace("COMMAND", size_command(dialect, "${mark}"));
    code.replace("PATTERN", size_pattern("${mark}"));
    look(code);
}

/// The sizes of as many of these panes as answer promptly, by name.
fn measure_all(world, names) {
    names.dedup();
    let panes = names.map(|name| world.handles[name]);
    let mark = unique();
    let command = size_command(world.dialect, mark);
    let found = #{};
    let read_all = || {
        for (read, at) in together(panes.map(|pane| [pane, "pane.read"])) {
            let size = captures(read.text, size_pattern(mark));
            if size != [] { found[names[at]] = #{ rows: parse_int(size[1]), columns: parse_int(size[2]) }; }
        }
        found.len() == panes.len()
    };
    look("nebula.snapshot();", || {
        try {
            shell::ready(panes.filter(|pane| pane.note("ready_since") == ()));
            together(panes.map(|pane| [pane, "pane.prompt", #{ text: command }]));
            wait_for(read_all, 2);
        } catch {}
    });
    found
}
