//! The sizes of PTYs, as the programs in them see them.
import "../lib/shell" as shell;
import "lib/layout" as layouts;
import "lib/typing" as typing;
import "lib/world" as worlds;

const RULE = "In the drawn tab, the size of each PTY comes to follow its share of the layout.";
// This outweighs all other operations, so one that has it nearly always runs as soon as it applies.
const URGENT = 1000;

// The API does not say how large a window is, so its first pane is measured before it is split.
operation("measure a window", #{ rule: RULE, needs: typing::methods(), weight: URGENT }, |world| {
    let pane = world.pane_filling_new_window;
    only_if(pane != ());
    let variable = new_name("whole");
    world = typing::await_shell(world, pane);
    define_size_of(world.dialect);
    let size = look(`let ${variable} = { sleep(1); size_of.call(${pane}) }; // A new PTY gets its real size late.`);

    let window_id = worlds::tab_of(world, pane).window;
    world.window_sizes[`${window_id}`] = size + #{ variable: variable };
    world.pane_filling_new_window = ();
    world.measured_layouts = drawn_layouts(world);
    world
});

operation("measure panes", #{
    rule: RULE,
    needs: typing::methods(),
    weight: |world| {
        let is_due = !world.window_sizes.is_empty() && drawn_layouts(world) != world.measured_layouts;
        if is_due { URGENT } else { 0 }
    },
}, |world| {
    let window_sizes = world.window_sizes;
    let pane = worlds::pick_tab(world, |tab| if tab.active && `${tab.window}` in window_sizes { 1 } else { 0 });
    let tab = worlds::tab_of(world, pane);
    // A window that is behind another may not be drawn, so bring it to the front.
    if worlds::window_count(world) > 1 && "window.focus" in world.methods {
        perform(`${pane}.window().focus();`);
    }

    // A `check` is slow, because it measures one pane at a time. So first measure all the panes at
    // once and drop the sizes that are right. Do that twice, since a PTY may follow its layout late.
    let window_size = window_sizes[`${tab.window}`];
    let unconfirmed = expected_sizes(tab);
    for attempt in 0..2 {
        let measured = measure_at_once(world, unconfirmed.map(|expected| expected.pane));
        unconfirmed.retain(|expected| !is_confirmed(expected, measured, window_size));
    }
    for expected in unconfirmed {
        check_size(expected, window_size.variable);
    }
    worlds::refresh_snapshot();
    world.measured_layouts = drawn_layouts(world);
    world
});

/// What each window shows: the layout and the zoom of its active tab.
fn drawn_layouts(world) {
    world.tabs.filter(|tab| tab.active).map(|tab| [tab.layout, tab.zoom])
}

/// The share of the window's columns, and of its rows, that each visible pane of the tab must have.
fn expected_sizes(tab) {
    // A zoomed pane fills the tab, as if it were the whole layout.
    let places = layouts::places(tab.zoom ?? tab.layout);
    let sizes = [];
    for place in places.filter(|place| !layouts::is_too_small(place)) {
        // Each split above the pane may spend some cells on its divider.
        let tolerance = 4 + place.path.len();
        for dimension in ["columns", "rows"] {
            sizes.push(#{ pane: place.name, dimension: dimension, share: place[dimension], tolerance: tolerance });
        }
    }
    sizes
}

fn is_confirmed(expected, measured, window_size) {
    if expected.pane !in measured { return false; }
    let actual_cells = measured[expected.pane][expected.dimension];
    let expected_cells = window_size[expected.dimension] * expected.share;
    abs(actual_cells - expected_cells) <= expected.tolerance
}

fn check_size(expected, window_variable) {
    let actual_cells = `size_of.call(${expected.pane}).${expected.dimension}`;
    let expected_cells = `${window_variable}.${expected.dimension} * ${layouts::rounded(expected.share)}`;
    let what = `the ${expected.dimension} of ${expected.pane}`;
    check(`eventually(|| expect(${actual_cells}, "${what}").to_be_close_to(${expected_cells}, ${expected.tolerance}));`);
}

/// A command that prints the PTY's size between two markers.
fn size_command(dialect, marker) {
    [shell::joining(dialect, marker, "A"), dialect.size, shell::joining(dialect, marker, "Z")].join(dialect.then)
}

/// A regular expression for what that command prints. Group 1 is the rows, and group 2 the columns.
fn size_pattern(marker) {
    `(?s)${marker}A\D+(\d+)\D+(\d+).*${marker}Z`
}

/// Adds the closure `size_of` to the case. It measures one pane.
fn define_size_of(dialect) {
    let code = #"
        let size_of = |pane| {
            let marker = unique();
            wait_for(|| captures(pane.text(), "\\S"));
            pane.prompt(`COMMAND`);
            let size = wait_for(|| captures(pane.text(), `PATTERN`), 5);
            #{ rows: parse_int(size[1]), columns: parse_int(size[2]) }
        };
    "#;
    // In double quotes, "${marker}" stays as it is. The case fills it in each time that it measures.
    code.replace("COMMAND", size_command(dialect, "${marker}"));
    code.replace("PATTERN", size_pattern("${marker}"));
    look(code);
}

/// Returns a map from pane to size. A pane that does not answer within 2 s is left out of it.
fn measure_at_once(world, panes) {
    panes.dedup();
    let handles = panes.map(|pane| world.handles[pane]);
    let marker = unique();
    let command = size_command(world.dialect, marker);
    let sizes = #{};
    let have_all_answered = || {
        let reads = together(handles.map(|handle| [handle, "pane.read"]));
        for (read, index) in reads {
            let size = captures(read.text, size_pattern(marker));
            if size != [] { sizes[panes[index]] = #{ rows: parse_int(size[1]), columns: parse_int(size[2]) }; }
        }
        sizes.len() == panes.len()
    };
    // No saved case needs this, but inside a `look` an app that hangs counts as a finding.
    // Any other failure is ignored here, because `check_size` will meet it again and report it.
    look("nebula.snapshot();", || {
        try {
            shell::ready(handles.filter(|handle| handle.note("ready_since") == ()));
            together(handles.map(|handle| [handle, "pane.prompt", #{ text: command }]));
            wait_for(have_all_answered, 2);
        } catch {}
    });
    sizes
}
