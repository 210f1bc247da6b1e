//! A tab's layout is a tree. It is either one pane, or a split: `#{ direction, ratio, first, second }`,
//! where `first` and `second` are layouts again, and `ratio` is the share that `first` has.
//!
//! A path lists the sides that lead from the top of the tree to a part of it, such as
//! `["second", "first"]`. The empty path is the whole layout.

fn is_split(layout) {
    type_of(layout) == "map"
}

/// The part of the layout that the path leads to.
fn at(layout, path) {
    for side in path {
        layout = layout[side];
    }
    layout
}

/// A copy of the layout in which `part` replaces whatever the path leads to.
fn replace_at(layout, path, part) {
    if path.is_empty() { return part; }
    let side = path.shift();
    layout[side] = replace_at(layout[side], path, part);
    layout
}

/// The pane at the top left.
fn first_pane(layout) {
    if is_split(layout) { first_pane(layout.first) } else { layout }
}

/// The place of each pane, from first to last. world.rhai lists a place's fields.
fn places(layout) {
    places_within(layout, #{ path: [], columns: 1.0, rows: 1.0 })
}

/// Whether a place has under a tenth of its tab's width, or under a fifth of its height. A shell's
/// line editor is not reliable in so few cells, so nothing is typed or measured there. A tab has about
/// 30 rows, and in Nebula each pane loses a row or two to its header and padding.
fn is_too_small(place) {
    place.columns < 0.1 || place.rows < 0.2
}

/// The path to each split.
fn split_paths(layout) {
    if !is_split(layout) { return []; }
    let paths = [[]];
    for side in ["first", "second"] {
        paths += split_paths(layout[side]).map(|path| [side] + path);
    }
    paths
}

/// Rounds a ratio to a thousandth, because the app keeps it less exactly than a script does.
fn rounded(ratio) {
    round(ratio * 1000.0) / 1000.0
}

/// Converts a layout from the form that it has in a snapshot.
fn from_snapshot(node, panes_by_id) {
    if node?.get("type") != "split" {
        let pane_id = node?.get("pane_id");
        return panes_by_id.get(`${pane_id}`);
    }
    #{
        direction: node.direction,
        ratio: rounded(node.ratio),
        first: from_snapshot(node.first, panes_by_id),
        second: from_snapshot(node.second, panes_by_id),
    }
}

/// The layout as code for `to_include`, without its ratios. `code_for_pane` gives each pane's code.
fn to_code(layout, code_for_pane) {
    if !is_split(layout) { return code_for_pane.call(layout); }
    let first = to_code(layout.first, code_for_pane);
    let second = to_code(layout.second, code_for_pane);
    `#{ direction: "${layout.direction}", first: ${first}, second: ${second} }`
}

/// The path as code, such as `.second.first`.
fn path_to_code(path) {
    path.map(|side| "." + side).join("")
}

/// The places of the panes in a part of a layout. `area` has that part's path and shares.
private fn places_within(layout, area) {
    if !is_split(layout) {
        return [area + #{ name: layout, is_alone: area.path.is_empty() }];
    }
    let dimension = if layout.direction == "left_right" { "columns" } else { "rows" };
    let places = [];
    for side in ["first", "second"] {
        let side_area = area;
        side_area.path.push(side);
        side_area[dimension] *= if side == "first" { layout.ratio } else { 1.0 - layout.ratio };
        places += places_within(layout[side], side_area);
    }
    places
}
