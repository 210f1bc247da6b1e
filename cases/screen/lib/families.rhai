//! The families of sequences that `hunt screens` makes its inputs from. To add one, add a name and a list.
//!
//! - `{a|b}` is one of these, chosen at random.
//! - `{row}` and `{column}` are a position or a count along that side of the grid, mostly near one of its ends.
//! - `{rows}` and `{columns}` are the grid's size, and `{columns-1}` is one less.

const CSI = "\x1b[";
const SAVE = "\x1b7";
const RESTORE = "\x1b8";
const REGION = CSI + "{row};{row}r";
// This one is always valid, and leaves rows above and below it.
const INNER_REGION = CSI + "2;{rows-1}r";
const LAST_COLUMN = CSI + "{row};{columns}H";
// The parts of the state that a save or a reset covers, apart from the cursor's position.
const STATE = "{\x1b[?6h|\x1b[?7l|\x1b[4h|\x1b[?25l|\x1b[1;31m|\x1b[44m|\x1b(0|\x1b)0\x0e}";

export const FAMILIES = #{
    movement: [
        CSI + "{row}{A|B}",
        CSI + "{row}{E|F}",
        CSI + "{row}{d|e}",
        CSI + "{column}{C|D}",
        CSI + "{column}{G|`|a}",
        CSI + "{row};{column}{H|f}",
        "{\x08|\r}",
        CSI + "?25{l|l|h}",
    ],
    line_feeds: ["{\n|\x0b|\x0c}", "\x1b{D|E|M}", "\x1bM", CSI + "20{h|h|l}", CSI + "20h{|\x1b[20l}\n"],
    erasing: [CSI + "{|0|1|1|2}J", CSI + "{|0|1|2}K", CSI + "{column}X", CSI + "44m" + CSI + "{J|K|1K|X}"],
    editing: [CSI + "{column}@", CSI + "{column}P", CSI + "{row}{L|M}", CSI + "4{h|h|l}", CSI + "4h{|\x1b[4l}\rx"],
    regions: [
        REGION,
        INNER_REGION,
        CSI + "r",
        // These leave no room for a region, or only just.
        "x" + CSI + "{{rows-1}|{rows}|{rows+1}};{1|{rows}|999}r",
        CSI + "{row}{S|T}",
        INNER_REGION + CSI + "{row};{column}H" + "{\n|\x1bM|\x1bD|\x1b[L|\x1b[M|\x1b[{row}A|\x1b[{row}B}",
    ],
    origin: [CSI + "?6{h|l}", REGION + CSI + "?6h", INNER_REGION + CSI + "?6h"],
    autowrap: [
        CSI + "?7{l|l|h}",
        CSI + "?7l{|\x1b[?7h}" + LAST_COLUMN + "xy",
        LAST_COLUMN + "x{|y}",
        // The last letter shows whether the sequence before it has ended the pending wrap.
        LAST_COLUMN + "x{\n|\n|\x1bD|\x1bM}y",
        LAST_COLUMN + "x{\x1b[{@|X|P|K|A|D}|\x08|\t}{y|y|}",
    ],
    tabs: [
        "{\t|\x1bH}",
        CSI + "{|0|3|3}g",
        CSI + "{|1|2|3}{I|Z}",
        // A stop shows only when a tab meets it. Ghostty ignores `CSI g` without its 0, so these spell it out.
        "x\x1bH{|\x1b[0g}\r\t",
        CSI + "{row};9H" + CSI + "0g\r\t",
        CSI + "3gx{\t|\x1b[Z}",
    ],
    sgr: [
        CSI + "{1|2|3|4|7|8|9}m",
        CSI + "{|0|21|22|23|24|27|28|29|39|49}m",
        CSI + "{1;22|2;22|3;23|4;24|7;27|8;28|9;29|31;39|41;49|1;4;32;0}mx",
        CSI + "{3|4|9|10}{0|1|2|3|4|5|6|7}m",
        CSI + "{38|48}{;5;3|;5;12|;5;196|;5;244|:5:100|;2;12;34;56|:2::200:100:0}m",
    ],
    alternate_screen: [
        CSI + "?1049{h|l}",
        CSI + "?{47|1047|1048}{h|l}",
        "{\x1b[?47hx\x1b[?47l|\x1b[?1047hx\x1b[?1047l|\x1b[?1048hx\x1b[?1048l|\x1b[?1049hx\x1b[?1049l}",
    ],
    saving: [
        "{" + SAVE + "|" + CSI + "s}",
        "{" + RESTORE + "|" + CSI + "u}",
        CSI + "sx" + CSI + "u",
        SAVE + STATE + RESTORE,
        STATE + SAVE + "{\x1b[?6l|\x1b[m|\x1b(B|\x0f}" + RESTORE,
        "\x1b)0" + SAVE + "{\x0e|\x1b(0}" + RESTORE + "q",
    ],
    character_sets: ["\x1b{(|)}{0|0|B}", "{\x0e|\x0f}", "\x1b)0\x0e{|\x0f}", "\x1b(0{|\x1b(B}q", "lqk"],
    repeating: ["{x|q|é}" + CSI + "{column}b"],
    wide: ["{中|文字|😀}", CSI + "{row};{columns-1}H{中|x中}"],
    combining: ["{e\u0301|o\u0308\u0323|x\u0302}", LAST_COLUMN + "e\u0301"],
    resets: ["\x1bc", CSI + "!p", "\x1b#8", STATE + "{\x1bc|\x1b[!p}"],
};
