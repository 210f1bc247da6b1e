// The inputs that decide nothing, even if xterm.js and Ghostty agree on them. Either no standard settles them, or
// real xterm does something else. They are told from xterm.js's state just before each piece of the input.

/* eslint-disable no-control-regex -- Control characters are what this file is about. */

/**
 * @typedef {object} Moment
 * @property {string} piece The character or sequence that comes next.
 * @property {string} previous The one before it.
 * @property {Set<string>} earlier All those before it.
 * @property {any} core The inside of an xterm.js terminal.
 */

/** @param {string} input */
export function splitInput(input) {
  return input.match(/\x1b\[[0-?]*[ -/]*[@-~]|\x1b[ -/]*[0-~]|[^]/gu) ?? [];
}

const RESTORES = ["\x1b8", "\x1b[u", "\x1b[?1048l", "\x1b[?1049l"];

const isText = (/** @type {string} */ piece) => /^\P{Cc}/u.test(piece);
const switchesScreens = (/** @type {string} */ piece) => /^\x1b\[\?(47|1047|1049)[hl]$/.test(piece);
const isMark = (/** @type {string} */ piece) => /^\p{M}/u.test(piece);

/** @type {(piece: string, core: any) => number} */
const widthOf = (piece, core) => (isText(piece) ? core.unicodeService.wcwidth(piece.codePointAt(0)) : 0);

/** @type {(piece: string, finals: string) => boolean} Whether it is a plain control sequence with such an end. */
function isSequence(piece, finals) {
  return /^\x1b\[[\d;]*[@-~]$/.test(piece) && finals.includes(piece.slice(-1));
}

/** @param {Moment} moment Whether it erases, moves or overwrites one half of a wide character. */
function splitsWideCharacter({ piece, core }) {
  const { buffer, cols } = core;
  const line = buffer.lines.get(buffer.ybase + buffer.y);
  const column = Math.min(buffer.x, cols - 1);
  const parameter = Number.parseInt(piece.slice(2)) || 0;
  const count = parameter || 1;
  const width = widthOf(piece, core);
  /** @type {number[]} The columns that it cuts in front of. */
  let cuts = [];
  if (isSequence(piece, "JK")) cuts = [[column], [column + 1]][parameter] ?? [];
  else if (isSequence(piece, "PX")) cuts = [column, column + count];
  else if (isSequence(piece, "@")) cuts = [column, cols - count];
  else if (width > 0 && core.coreService.modes.insertMode) cuts = [column, cols - width];
  else if (width > 0) cuts = [buffer.x + width];
  return cuts.some((cut) => cut > 0 && cut < cols && line.getWidth(cut) === 0);
}

/** @param {Moment} moment xterm leaves that cell as it is, and the others blank it in the current colours. */
function skipsUsedCell({ piece, core }) {
  const { buffer, cols } = core;
  if (buffer.x !== cols - 1 || widthOf(piece, core) !== 2) return false;
  const line = buffer.lines.get(buffer.ybase + buffer.y);
  const isBlank = line.getWidth(buffer.x) === 1 && !line.hasContent(buffer.x) && line.getBg(buffer.x) === 0;
  return !isBlank || !core._inputHandler._curAttrData.isAttributeDefault();
}

/** @param {Moment} moment Whether it wraps onto a row, and there overwrites or pushes out half a wide character. */
function wrapsOntoWideCharacter({ piece, core }) {
  const { buffer, cols } = core;
  const width = widthOf(piece, core);
  const cut = core.coreService.modes.insertMode ? cols - width : width;
  return width > 0 && buffer.x + width > cols && buffer.lines.get(buffer.ybase + buffer.y + 1)?.getWidth(cut) === 0;
}

/** @type {[reason: string, applies: (moment: Moment) => boolean][]} */
const RULES = [
  ["a mark with no base", ({ piece, previous }) => isMark(piece) && !isText(previous)],
  [
    "a third combining mark",
    ({ piece, core: { buffer } }) =>
      isMark(piece) &&
      [1, 2].some((back) => /\p{M}{2}/u.test(buffer.lines.get(buffer.ybase + buffer.y).getString(buffer.x - back))),
  ],
  ["a mark on a wide character", ({ piece, previous, core }) => isMark(piece) && widthOf(previous, core) === 2],
  ["a wide character that skips a last column with something in it", skipsUsedCell],
  [
    "a character whose width depends on the Unicode version",
    ({ piece }) => /[\p{Cf}\p{Cn}\p{Variation_Selector}\p{RI}\p{Emoji_Modifier}\u{1f650}-\u{1faff}]/u.test(piece),
  ],
  ["half a wide character erased", (moment) => splitsWideCharacter(moment) || wrapsOntoWideCharacter(moment)],
  [
    "a wide character that does not fit, with autowrap off",
    ({ piece, core }) =>
      widthOf(piece, core) === 2 && core.buffer.x >= core.cols - 1 && !core.coreService.decPrivateModes.wraparound,
  ],
  [
    "a hidden character that is wide or has a mark",
    ({ piece, core }) => isText(piece) && widthOf(piece, core) !== 1 && core._inputHandler._curAttrData.isInvisible() !== 0,
  ],
  [
    "CHA, HPA, HPR or VPR in origin mode",
    ({ piece, core }) => isSequence(piece, "G`ae") && core.coreService.decPrivateModes.origin && core.buffer.scrollTop > 0,
  ],
  [
    "CBT or a switch of screens while a wrap is pending",
    ({ piece, core }) => (isSequence(piece, "Z") || switchesScreens(piece)) && core.buffer.x >= core.cols,
  ],
  ["a restore of the cursor after DECSTR", ({ piece, earlier }) => RESTORES.includes(piece) && earlier.has("\x1b[!p")],
  [
    "a switch of screens with a background colour",
    ({ piece, core }) => switchesScreens(piece) && !core._inputHandler._curAttrData.isBgDefault(),
  ],
  [
    "a change of inverse after a restore that may change the background",
    ({ piece, earlier }) =>
      /^\x1b\[(.*;)?2?7(;.*)?m$/.test(piece) &&
      RESTORES.some((restore) => earlier.has(restore)) &&
      [...earlier].some((sequence) => /^\x1b\[(.*;)?(4|10)[0-8]([;:].*)?m$/.test(sequence)),
  ],
  [
    "the alternate screen both before and after RIS",
    ({ piece, earlier }) => switchesScreens(piece) && earlier.has("\x1bc") && [...earlier].some(switchesScreens),
  ],
  [
    "non-ASCII text under a special character set",
    ({ piece, core }) => piece > "\x7f" && Boolean(core._charsetService.charset),
  ],
  ["a style of underline", ({ piece }) => /^\x1b\[(.*;)?4:.*m$/.test(piece)],
  [
    "DECALN with a colour or an attribute",
    ({ piece, core }) => piece === "\x1b#8" && !core._inputHandler._curAttrData.isAttributeDefault(),
  ],
  [
    "REP after anything but a plain character",
    ({ piece, previous, core }) => isSequence(piece, "b") && widthOf(previous, core) !== 1,
  ],
];

/** @param {Moment} moment */
export function whyUnsettled(moment) {
  return RULES.find(([, applies]) => applies(moment))?.[0];
}
