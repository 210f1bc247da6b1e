//! A saved session with nested splits comes back whole: layout, ratios, focus, folders and shells.
import "../lib/shell" as shell;

/// A split as session.json has it. The ratio is in thousandths.
fn saved_split(axis, permille, first, second) {
    #{ kind: "split", axis: axis, ratio_permille: permille, first: first, second: second }
}

fn saved_pane(folder) {
    #{ kind: "pane", cwd: folder }
}

let folders = #{ left: temp_dir(), top_right: temp_dir(), bottom_right: temp_dir() };
let right_side = saved_split("top_bottom", 600, saved_pane(folders.top_right), saved_pane(folders.bottom_right));
let layout = saved_split("left_right", 300, saved_pane(folders.left), right_side);
// `active_pane` counts the panes from 0, so the top right one has the focus.
let saved_tab = #{ cwd: folders.top_right, layout: layout, active_pane: 1 };
let nebula = start_app(#{ session: #{ version: 4, active_tab: 0, tabs: [saved_tab] } });

let tab = nebula.window().state().tabs[0];
expect(tab.panes.len(), "the number of panes").to_equal(3);
let outer = tab.layout;
expect(outer, "the nesting").to_include(#{ direction: "left_right", second: #{ direction: "top_bottom" } });
let inner = outer.second;
expect(outer.ratio, "the outer ratio").to_be_close_to(0.3, 0.001);
expect(inner.ratio, "the inner ratio").to_be_close_to(0.6, 0.001);

let panes = #{
    left: nebula.pane(outer.first.pane_id),
    top_right: nebula.pane(inner.first.pane_id),
    bottom_right: nebula.pane(inner.second.pane_id),
};
expect(tab.focused_pane_id, "the focused pane").to_equal(panes.top_right.id);

// Ask each shell, because a pane may report the saved folder while its shell runs somewhere else.
for position in panes.keys() {
    let pane = panes[position];
    let folder = shell::output(pane, shell::dialect(pane).folder);
    expect(real_path(folder), "a restored shell's folder").to_equal(real_path(folders[position]));
}
