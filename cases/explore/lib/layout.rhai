//! A tab's layout, as the model holds it: a pane's name, or `#{ direction, ratio, first, second }`.
//!
//! A path leads from the top to a part of it, such as `["second", "first"]`.

fn is_split(layout) {
    type_of(layout) == "map"
}

fn at(layout, path) {
    for side in path {
        layout = layout[side];
    }
    layout
}

/// The layout with `part` in the place of what is at `path`.
fn replace_at(layout, path, part) {
    if path.is_empty() { return part; }
    let side = path.shift();
    layout[side] = replace_at(layout[side], path, part);
    layout
}

fn first_pane(layout) {
    if is_split(layout) { first_pane(layout.first) } else { layout }
}

/// Each pane's `name`, `path`, and shares of the tab's `columns` and `rows`, from first to last.
fn places(layout) {
    places_within(layout, #{ path: [], columns: 1.0, rows: 1.0 })
}

/// The path of each split.
fn splits(layout) {
    if !is_split(layout) { return []; }
    let paths = [[]];
    for side in ["first", "second"] {
        paths += splits(layout[side]).map(|path| [side] + path);
    }
    paths
}

/// Ratios are 32-bit floats in the app, so they are compared to a thousandth.
fn rounded(ratio) {
    round(ratio * 1000.0) / 1000.0
}

/// A snapshot's layout. `names` has the name of each pane by its id.
fn from_snapshot(node, names) {
    if node?.get("type") != "split" { return names.get(`${node?.get("pane_id")}`); }
    #{
        direction: node.direction,
        ratio: rounded(node.ratio),
        first: from_snapshot(node.first, names),
        second: from_snapshot(node.second, names),
    }
}

/// Code for a map that a snapshot's layout must include. `spell_pane` gives the code for a pane.
fn shape(layout, spell_pane) {
    if !is_split(layout) { return spell_pane.call(layout); }
    let first = shape(layout.first, spell_pane);
    let second = shape(layout.second, spell_pane);
    `#{ direction: "${layout.direction}", first: ${first}, second: ${second} }`
}

/// Code that follows a path, such as `.second.first`.
fn spelt(path) {
    path.map(|side| "." + side).join("")
}

private fn places_within(layout, place) {
    if !is_split(layout) { return [place + #{ name: layout }]; }
    let extent = if layout.direction == "left_right" { "columns" } else { "rows" };
    let found = [];
    for side in ["first", "second"] {
        let part = place;
        part.path.push(side);
        part[extent] *= if side == "first" { layout.ratio } else { 1.0 - layout.ratio };
        found += places_within(layout[side], part);
    }
    found
}
