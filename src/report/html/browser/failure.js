// A failure or a warning: its message, the two sides of a snapshot, the script and the pane.

/** @import { Code, Failure, NumberedLine, Pane, Run, Sides } from "./data.js" */
import { commandsIn, copyButton } from "./controls.js";
import { counted, disclosure, element, namedValues, paint, titled } from "./dom.js";
import { colouredRhai } from "./syntax.js";

const CELL = { bold: 1, italic: 2, underline: 4, strike: 8, dim: 16, hidden: 32, wide: 64, cursor: 128 };
const DEFAULT_BACKGROUND = -258;

/** @param {Failure} failure @param {"failed" | "warning"} tone @param {Node[]} findings go above the script */
export function drawFailure({ message, values, sides, evidence, help, code, pane }, tone, findings = []) {
  return element("section", "failure",
    element("div", `problem ${tone}`,
      element("p", "message", message),
      values.length > 0 && namedValues(values),
      evidence !== null && element("div", "copyable", element("pre", "evidence", evidence), copyButton("Copy", evidence)),
      help !== null && [element("p", "help", element("b", "", "Help: "), withCode(help)), ...commandsIn(help)]),
    sides && drawSides(sides),
    findings,
    code.map((one, index) => drawCode(one, index > 0)),
    pane && drawPane(pane));
}

/** Sets what is between backticks as code. @param {string} sentence */
function withCode(sentence) {
  return sentence.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? element("code", "", part) : part));
}

/** @param {Code} code @param {boolean} isCaller */
function drawCode({ place, first_line, parts: [before, span, after] }, isCaller) {
  const numbers = (before + span + after).split("\n").map((_, index) => first_line + index);
  return titled(isCaller ? `Called from ${place}` : place, element("pre", isCaller ? "code caller" : "code",
    element("span", "gutter", numbers.join("\n")),
    element("span", "", colouredRhai(before), element("mark", "", span || " "), colouredRhai(after))));
}

/** @param {Sides} sides */
function drawSides({ rows, omitted }) {
  let lastNumber = 0;
  const body = rows.flatMap(({ expected, actual, differs }) => {
    const skipped = expected ? expected[0] - lastNumber - 1 : 0;
    lastNumber = expected?.[0] ?? lastNumber;
    return [
      skipped > 0 && element("tr", "", element("td", { className: "divider", colSpan: 4 }, counted(skipped, "equal line"))),
      element("tr", differs ? "differs" : "", drawSide(expected, actual, "del"), drawSide(actual, expected, "ins")),
    ];
  });
  const headings = ["Expected", "Actual"].flatMap((name) => [element("th", "gutter"), element("th", "", name)]);
  return element("section", "",
    element("div", "sides", element("table", "", element("thead", "", element("tr", "", headings)), element("tbody", "", body))),
    omitted > 0 && element("p", "faint", `Left out: ${counted(omitted, "more differing line")}.`));
}

/**
 * The cells of one side of a row, with the part that the other side lacks marked.
 * @param {NumberedLine | null} line
 * @param {NumberedLine | null} other
 * @param {"del" | "ins"} tag
 */
function drawSide(line, other, tag) {
  if (!line) return [element("td", "gutter"), element("td", "absent")];
  const [ours, theirs] = [[...line[1]], [...(other?.[1] ?? "")]];
  let [start, end] = [0, ours.length];
  while (start < end && ours[start] === theirs[start]) start += 1;
  const shift = theirs.length - ours.length;
  while (start < Math.min(end, end + shift) && ours[end - 1] === theirs[end + shift - 1]) end -= 1;
  const [before, changed, after] = [ours.slice(0, start), ours.slice(start, end), ours.slice(end)].map((part) => part.join(""));
  return [element("td", "gutter", String(line[0])), element("td", tag, before, changed && element(tag, "", changed), after)];
}

/** @param {Pane} pane */
function drawPane({ id, text, screen }) {
  const plain = () => element("pre", "screen", text || " ");
  if (!screen) return titled(`Pane ${id} last held`, plain());
  const coloured = element("pre", "screen", screen.rows.flatMap((row) => [...row.map(drawRun), "\n"]));
  coloured.style.backgroundColor = cellColour(screen.background);
  // The cells are read after the failure, and so may show more than the script saw.
  return titled(`Pane ${id}, just after the failure`, coloured, disclosure("aside", ["What it last held, as text, with scrollback"], plain).details);
}

/** @param {Run} run */
function drawRun([text, foreground, background, flags]) {
  const classes = /** @type {const} */ (["dim", "hidden", "wide", "cursor"]).filter((name) => flags & CELL[name]);
  const run = element("span", classes.join(" "), text);
  const look = { bold: flags & CELL.bold, italic: flags & CELL.italic, underline: flags & CELL.underline, strike: flags & CELL.strike };
  paint(run, cellColour(foreground), look);
  run.style.backgroundColor = cellColour(background);
  return run;
}

/** @param {number} colour RGB, or `-(index + 1)` where the target's palette had no such entry */
function cellColour(colour) {
  const index = -1 - colour;
  let channels = Array(3).fill(colour === DEFAULT_BACKGROUND ? 0 : 229);
  if (colour >= 0) channels = [16, 8, 0].map((shift) => (colour >> shift) & 255);
  else if (index < 16) channels = [1, 2, 4].map((bit) => (index & bit ? 190 : 0) + (index & 8 ? 65 : 0));
  else if (index < 232) channels = [36, 6, 1].map((stride) => [0, 95, 135, 175, 215, 255][Math.floor((index - 16) / stride) % 6]);
  else if (index < 256) channels.fill(8 + 10 * (index - 232));
  return `rgb(${channels})`;
}
