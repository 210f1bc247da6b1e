//! What each terminal is known to draw wrongly, with the reasons. Both the cases and `hunt screens` read it.
//!
//! A key is the name of a finding. It also holds any finding that has all of its parts and more.

const PAST_MARGIN = "bug: the cursor does not stop at the margin of a scroll region";
const MARGIN_ADDED_TWICE = "bug: in origin mode, a relative move adds the top margin again";
const WRAP_STAYS_PENDING = "bug: a pending wrap outlasts a sequence that should end it";
const COLUMN_KEPT = "bug: inserting or deleting a line leaves the cursor in its column";
const SHIFT_NOT_RESTORED = "bug: restoring the cursor does not restore which character set is in use";
const OLD_SCREEN_MODES = "missing extension: of xterm's modes for the alternate screen, only 1049 is there";

// The grid of the built-in runtime is alacritty_terminal 0.26, unchanged. Nebula's answers as that does.
const ALACRITTY = #{
    "DCH": "bug: a count that reaches past the margin also erases to the left of the cursor",
    "ED 1": "bug: from the second row, it leaves the first",
    "IL": COLUMN_KEPT,
    "DL": COLUMN_KEPT,
    "LNM set": "bug: a line feed ignores new-line mode",
    "DECOM reset": "bug: the cursor does not go home",
    "DECALN": "bug: the cursor does not go home, and the margins stay",
    "DECSTBM": "bug: a region that starts on the last row or below it is taken, and not ignored",
    "DECSTBM + CUU": PAST_MARGIN,
    "DECSTBM + CUD": PAST_MARGIN,
    "DECSTBM + CNL": PAST_MARGIN,
    "DECSTBM + CPL": PAST_MARGIN,
    "DECSTBM + DECOM set + CUU": MARGIN_ADDED_TWICE,
    "DECSTBM + DECOM set + CUD": MARGIN_ADDED_TWICE,
    "DECSTBM + DECOM set + CNL": MARGIN_ADDED_TWICE,
    "DECSTBM + DECOM set + CPL": MARGIN_ADDED_TWICE,
    "pending wrap + LF": WRAP_STAYS_PENDING,
    "pending wrap + VT": WRAP_STAYS_PENDING,
    "pending wrap + FF": WRAP_STAYS_PENDING,
    "pending wrap + IND": WRAP_STAYS_PENDING,
    "pending wrap + RI": WRAP_STAYS_PENDING,
    "pending wrap + ICH": WRAP_STAYS_PENDING,
    "pending wrap + ECH": WRAP_STAYS_PENDING,
    "pending wrap + DCH": WRAP_STAYS_PENDING,
    "TBC + CBT": "bug: with no tab stop to its left, the cursor stays",
    "DECSC + DECRC + SO": SHIFT_NOT_RESTORED,
    "SCOSC + SCORC + SO": SHIFT_NOT_RESTORED,
    "DECSC + SCORC + SO": SHIFT_NOT_RESTORED,
    "SCOSC + DECRC + SO": SHIFT_NOT_RESTORED,
    "DECSC + DECRC + DECOM": "bug: restoring the cursor does not restore origin mode",

    "DECSET 47": OLD_SCREEN_MODES,
    "DECRST 47": OLD_SCREEN_MODES,
    "DECSET 1047": OLD_SCREEN_MODES,
    "DECRST 1047": OLD_SCREEN_MODES,
    "DECSET 1048": OLD_SCREEN_MODES,
    "DECRST 1048": OLD_SCREEN_MODES,
    "DECSTR": "missing extension: there is no soft reset",

    "SGR 21": "departure: it is read as the end of bold, and not as a double underline",
    "DECRST 1049": "departure: on the main screen it does nothing, and does not restore the cursor",
    "pending wrap + HT": "departure: a tab carries out the wrap",
};

export const KNOWN = #{
    builtin: ALACRITTY,
    // Any app that is named with `--app`. List your own bugs here, or write `app: ALACRITTY` to accept all of those.
    app: #{},
    // For an adapter, the key is its command line, as it is given to `--subject`.
};

/// Makes the case a known failure if the app under test has an entry of this name.
fn may_fail(name) {
    let reason = global::KNOWN[app_kind()].get(name);
    if reason != () { known_failure(reason); }
}
