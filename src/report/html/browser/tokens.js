// A mismatch of tokens: both sides in their real colours, and the scopes and rule of the chosen token.

/** @import { Excerpt, Highlighters, Line, Mismatch, Piece, PieceDetails } from "./data.js" */
import { commandsIn, oneTabStop } from "./controls.js";
import { counted, element, paint, titled } from "./dom.js";

/** @typedef {{ node: HTMLElement, piece: Piece, details: PieceDetails, line: Line, side: "want" | "got" }} Marked */

/** In the order of their bits. */
const FONT_STYLES = ["italic", "bold", "underline", "strikethrough"];

/** @param {Highlighters} highlighters @param {Mismatch} mismatch */
export function drawMismatch(highlighters, { excuse, explanation, excerpt }) {
  return element("section", "mismatch",
    excuse !== null && element("p", "warning", `This does not fail the run: ${excuse}`),
    excerpt && drawExcerpt(highlighters, excerpt),
    titled(excerpt ? "The first difference" : "What went wrong", element("pre", "explanation", explanation)),
    commandsIn(explanation));
}

/** @param {Highlighters} highlighters @param {Excerpt} excerpt */
function drawExcerpt({ subject, oracle }, excerpt) {
  const [want, got] = [drawTokens(excerpt, "want"), drawTokens(excerpt, "got")];
  const marks = [...want.marks, ...got.marks];
  const inspector = element("div", { className: "inspector", ariaLive: "polite" });
  /** @param {Marked} chosen */
  const choose = (chosen) => {
    const [start, end] = chosen.details.span;
    const overlapping = marks.filter((mark) => mark === chosen ||
      (mark.line === chosen.line && mark.details.span[0] < end && start < mark.details.span[1]));
    for (const mark of marks) mark.node.classList.toggle("chosen", overlapping.includes(mark));
    inspector.replaceChildren(element("h4", "", `Line ${chosen.line.number}. Choose any outlined token to see its scopes and rule.`),
      element("div", "columns", drawDetails(overlapping, "want", excerpt), drawDetails(overlapping, "got", excerpt)));
  };
  for (const mark of marks) mark.node.addEventListener("focus", () => choose(mark));
  scrollTogether(want.code, got.code);
  if (marks.length > 0) choose(marks[0]);
  return element("div", "",
    element("div", "columns", titled(`Expected, from ${oracle}`, want.code), titled(`Actual, from ${subject}`, got.code)),
    excerpt.omitted > 0 && element("p", "faint", `Left out: ${counted(excerpt.omitted, "more differing line")}.`),
    inspector);
}

/** @param {HTMLElement} left @param {HTMLElement} right */
function scrollTogether(left, right) {
  let top = 0;
  for (const [box, other] of [[left, right], [right, left]]) {
    box.addEventListener("scroll", () => {
      // The box that follows must not answer, or it would stop a smooth scroll.
      if (box.scrollTop !== top) top = other.scrollTop = box.scrollTop;
    });
  }
}

/** @param {Excerpt} excerpt @param {"want" | "got"} side */
function drawTokens({ background, lines }, side) {
  const code = element("pre", "tokens");
  code.style.backgroundColor = background;
  /** @type {Marked[]} */
  const marks = [];
  for (const [index, line] of lines.entries()) {
    if (index > 0 && line.number > lines[index - 1].number + 1) code.append(element("span", "gutter", "⋮"), "\n");
    const nodes = line[side].map(([text, colour, style, differs]) => {
      const node = element(differs ? "mark" : "span", "", text);
      paint(node, colour, { italic: style & 1, bold: style & 2, underline: style & 4, strike: style & 8 });
      return node;
    });
    for (const details of line[`${side}_details`] ?? []) {
      marks.push({ node: nodes[details.piece], piece: line[side][details.piece], details, line, side });
    }
    code.append(element("span", "gutter", String(line.number)), ...nodes, "\n");
  }
  oneTabStop(marks.map((mark) => mark.node));
  return { code, marks };
}

/**
 * The tokens of one side, with the scopes marked that the other lacks.
 * @param {Marked[]} marks
 * @param {"want" | "got"} side
 * @param {Excerpt} excerpt
 */
function drawDetails(marks, side, { patterns }) {
  const theirs = new Set(marks.flatMap((mark) => (mark.side === side ? [] : mark.details.scopes)));
  const cards = marks.filter((mark) => mark.side === side).map(({ piece: [text, colour, style], details }) => {
    const swatch = element("span", "swatch");
    swatch.style.backgroundColor = colour;
    const look = [colour, ...FONT_STYLES.filter((_, bit) => style & (1 << bit))].join(" ");
    const scope = (/** @type {string} */ name) => element("li", "", element(theirs.has(name) ? "span" : side === "want" ? "del" : "ins", "", name));
    return element("div", "token",
      element("p", "", element("b", "", JSON.stringify(text)), ` bytes ${details.span.join("..")} `, swatch, look),
      element("ol", "scopes", details.scopes.map(scope)),
      side === "want" && element("p", "rule", element("span", "faint", "Rule "), details.rule ?? "none is known"),
      details.rule && patterns?.[details.rule] && element("p", "pattern", element("span", "faint", "Pattern "), patterns[details.rule]));
  });
  return element("div", side, element("h4", "", side === "want" ? "Expected" : "Actual"), cards.length > 0 ? cards : element("div", "token", "No token here."));
}
