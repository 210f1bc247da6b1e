//! A saved session with nested splits comes back whole: layout, ratios, focus, folders and shells.
import "../lib/shell" as shell;

fn saved_split(axis, permille, first, second) {
    #{ kind: "split", axis: axis, ratio_permille: permille, first: first, second: second }
}

let folders = [temp_dir(), temp_dir(), temp_dir()];
let saved = folders.map(|folder| #{ kind: "pane", cwd: folder });
let layout = saved_split("left_right", 300, saved[0], saved_split("top_bottom", 600, saved[1], saved[2]));
let nebula = start_app(#{
    session: #{ version: 4, active_tab: 0, tabs: [#{ cwd: folders[1], layout: layout, active_pane: 1 }] },
});

let tab = nebula.window().state().tabs[0];
expect(tab.panes.len(), "the number of panes").to_equal(3);
let outer = tab.layout;
expect(outer, "the nesting").to_include(#{ direction: "left_right", second: #{ direction: "top_bottom" } });
let inner = outer.second;
expect(outer.ratio, "the outer ratio").to_be_close_to(0.3, 0.001);
expect(inner.ratio, "the inner ratio").to_be_close_to(0.6, 0.001);

let panes = [outer.first, inner.first, inner.second].map(|leaf| nebula.pane(leaf.pane_id));
expect(tab.focused_pane_id, "the focused pane").to_equal(panes[1].id);

// Each shell is asked, since a pane may report the saved folder and run somewhere else.
for (pane, index) in panes {
    let folder = shell::output(pane, shell::dialect(pane).folder);
    expect(real_path(folder), "a restored shell's folder").to_equal(real_path(folders[index]));
}
