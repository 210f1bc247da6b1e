// Draws a failure or a warning: its message, the two sides of a snapshot, the script and the pane.

/** @import { Code, Failure, NumberedLine, Pane, Sides, StyledText } from "./data.js" */
import { copyButton, withCopyButtons } from "./controls.js";
import { countText, element, lazyDetails, leftOutNotice, namedValues, setTextStyle, titledSection } from "./dom.js";
import { rhaiPieces } from "./syntax.js";

const DEFAULT_BACKGROUND = -258;

/** @param {Failure} failure @param {"failed" | "warning"} className @param {Node[]} findings are shown above the script */
export function drawFailure({ message, values, sides, evidence, help, code, pane }, className, findings = []) {
  return element("section", "failure",
    element("div", `problem ${className}`,
      element("p", "message", message),
      values.length > 0 && namedValues(values),
      evidence !== null && element("div", "copyable", element("pre", "evidence", evidence), copyButton("Copy", evidence)),
      help !== null && element("p", "help", element("b", "", "Help: "), withCopyButtons(help, withCode))),
    sides && drawSides(sides),
    findings,
    code.map((one, index) => drawCode(one, index > 0)),
    pane && drawPane(pane));
}

/** Shows the text between backticks as code. @param {string} sentence */
function withCode(sentence) {
  return sentence.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? element("code", "", part) : part));
}

/** @param {Code} code @param {boolean} isCaller */
function drawCode({ place, first_line, parts: [before, span, after], omitted }, isCaller) {
  // Each line is an element with its own number, so that a long line can wrap.
  /** @type {HTMLElement[][]} */
  const lines = [[]];
  for (const { text, kind } of [...rhaiPieces(before), { text: span || " ", kind: "mark" }, ...rhaiPieces(after)]) {
    for (const [index, part] of text.split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (part) lines.at(-1)?.push(kind === "mark" ? element("mark", "", part) : element("span", kind, part));
    }
  }
  const code = element("pre", isCaller ? "code caller" : "code", lines.flatMap((line, index) => [
    element("span", "gutter", String(first_line + index)),
    element("span", "", line),
  ]));
  const title = isCaller ? `Called from ${place}` : place;
  if (omitted > 0) return titledSection(title, code, leftOutNotice(`${countText(omitted, "more line")} of this script`));
  return titledSection([title, !isCaller && copyButton("Copy script", `${before}${span}${after}\n`)], code);
}

/** @param {number} count */
function drawEqualLines(count) {
  return count > 0 && element("tr", "", element("td", { className: "divider", colSpan: 4 }, countText(count, "equal line")));
}

/** @param {Sides} sides */
function drawSides({ rows, omitted, expected_lines }) {
  let lastNumber = 0;
  const body = rows.flatMap(({ expected, actual, differs }) => {
    const skipped = expected ? expected[0] - lastNumber - 1 : 0;
    lastNumber = expected?.[0] ?? lastNumber;
    return [
      drawEqualLines(skipped),
      element("tr", differs ? "differs" : "", drawSide(expected, actual, "right"), drawSide(actual, expected, "wrong")),
    ];
  });
  if (omitted === 0) body.push(drawEqualLines(expected_lines - lastNumber));
  const headings = ["Expected", "Actual"].flatMap((name) => [element("th", "gutter"), element("th", "", name)]);
  return element("section", "",
    element("div", "sides", element("table", "", element("thead", "", element("tr", "", headings)), element("tbody", "", body))),
    omitted > 0 && leftOutNotice(countText(omitted, "more differing line")));
}

/**
 * Draws the two cells of one side of a row, and marks the part that the other side lacks.
 * @param {NumberedLine | null} line
 * @param {NumberedLine | null} other
 * @param {"right" | "wrong"} className
 */
function drawSide(line, other, className) {
  if (!line) return [element("td", "gutter"), element("td", "absent")];
  const [ours, theirs] = [[...line[1]], [...(other?.[1] ?? "")]];
  let [start, end] = [0, ours.length];
  while (start < end && ours[start] === theirs[start]) start += 1;
  const shift = theirs.length - ours.length;
  while (start < Math.min(end, end + shift) && ours[end - 1] === theirs[end + shift - 1]) end -= 1;
  const [before, changed, after] = [ours.slice(0, start), ours.slice(start, end), ours.slice(end)].map((part) => part.join(""));
  return [element("td", "gutter", String(line[0])), element("td", className, before, changed && element("mark", className, changed), after)];
}

/** @param {Pane} pane */
function drawPane({ id, text, omitted, has_older_rows, screen }) {
  const drawText = () => element("div", "",
    has_older_rows && leftOutNotice("the pane's older rows, which were not read"),
    omitted > 0 && leftOutNotice(`the first ${countText(omitted, "line")} of what was read`, "The trace has them."),
    element("pre", "screen", text || " "));
  if (!screen) return titledSection(`Pane ${id} last held`, drawText());
  const coloured = element("pre", "screen", screen.rows.flatMap((row) => [...row.map(drawStyledText), "\n"]));
  coloured.style.backgroundColor = cellColour(screen.background);
  // The cells are read after the failure, so they may show more than the script saw.
  return titledSection(`Pane ${id}, just after the failure`, coloured,
    lazyDetails("aside", ["What it last held, as text, with scrollback"], drawText).details);
}

/** @param {StyledText} styledText */
export function drawStyledText([text, [foreground, background, classes]]) {
  const node = element("span", "", text);
  setTextStyle(node, cellColour(foreground), classes);
  node.style.backgroundColor = cellColour(background);
  return node;
}

/** @param {number} colour is RGB, or `-(index + 1)` if the target's palette lacks that index */
function cellColour(colour) {
  const index = -1 - colour;
  let channels = Array(3).fill(colour === DEFAULT_BACKGROUND ? 0 : 229);
  if (colour >= 0) channels = [16, 8, 0].map((shift) => (colour >> shift) & 255);
  else if (index < 16) channels = [1, 2, 4].map((bit) => (index & bit ? 190 : 0) + (index & 8 ? 65 : 0));
  else if (index < 232) channels = [36, 6, 1].map((stride) => [0, 95, 135, 175, 215, 255][Math.floor((index - 16) / stride) % 6]);
  else if (index < 256) channels.fill(8 + 10 * (index - 232));
  return `rgb(${channels})`;
}
