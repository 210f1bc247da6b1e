// Draws a mismatch of tokens: both sides in their real colours, and the scopes and rule of the chosen token.

/** @import { Excerpt, Highlighters, Line, Mismatch, Piece, PieceDetails } from "./data.js" */
import { makeArrowKeyGroup, withCopyButtons } from "./controls.js";
import { countText, element, leftOutNotice, setTextStyle, titledSection } from "./dom.js";

/** @typedef {{ node: HTMLElement, piece: Piece, details: PieceDetails, line: Line, side: "want" | "got" }} DifferingToken */

/** These are in the order of their bits in a token's font style. */
const FONT_STYLES = ["italic", "bold", "underline", "strikethrough"];

/** @param {number} bits */
function fontStyleNames(bits) {
  return FONT_STYLES.filter((_, bit) => bits & (1 << bit));
}

/**
 * @param {Highlighters} highlighters
 * @param {Mismatch} mismatch
 * @param {string} [rule] the first token under this rule is chosen at the start
 */
export function drawMismatch(highlighters, { why_allowed, explanation, excerpt }, rule) {
  return element("section", "mismatch",
    why_allowed !== null && element("p", "warning", `This does not fail the run: ${why_allowed}`),
    excerpt && [drawExcerpt(highlighters, excerpt, rule), drawRules(excerpt)],
    titledSection(excerpt ? "The first difference" : "What went wrong", element("pre", "explanation", withCopyButtons(explanation))));
}

/** Lists the rules under which tokens differ, if there is more than one. @param {Excerpt} excerpt */
function drawRules({ lines, patterns = {}, may_lack_rules }) {
  const shown = lines.flatMap(({ number, want_details = [] }) => want_details.map(({ rule }) => ({ rule, number })));
  const rules = [...new Set([...shown.flatMap(({ rule }) => rule ?? []), ...Object.keys(patterns)])];
  if (rules.length < 2 && !may_lack_rules) return null;
  const items = rules.map((name) => {
    const first = shown.find(({ rule }) => rule === name);
    const where = first ? `first on line ${first.number}` : "in a part that is left out";
    return element("li", "", element("b", "", name), " ", element("span", "faint", where), " ", element("code", "", patterns[name]));
  });
  return titledSection(`Tokens differ under ${countText(rules.length, "rule")}`, element("ol", "rules", items),
    may_lack_rules && leftOutNotice("the rules of the last differences", "Too many tokens differ."));
}

/** @param {Highlighters} highlighters @param {Excerpt} excerpt @param {string} [rule] */
function drawExcerpt({ subject, oracle }, excerpt, rule) {
  const [want, got] = [drawTokens(excerpt, "want"), drawTokens(excerpt, "got")];
  const marks = [...want.marks, ...got.marks];
  const inspector = element("div", { className: "inspector", ariaLive: "polite" });
  /** @param {DifferingToken} chosen */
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
  if (marks.length > 0) choose(marks.find((mark) => rule && mark.details.rule === rule) ?? marks[0]);
  return element("div", "",
    element("div", "columns", titledSection(`Expected, from ${oracle}`, want.code), titledSection(`Actual, from ${subject}`, got.code)),
    excerpt.omitted > 0 && leftOutNotice(countText(excerpt.omitted, "more differing line")),
    inspector);
}

/** @param {HTMLElement} left @param {HTMLElement} right */
function scrollTogether(left, right) {
  let top = 0;
  for (const [box, other] of [[left, right], [right, left]]) {
    box.addEventListener("scroll", () => {
      // The other box must not scroll this one in return, because that would stop a smooth scroll.
      if (box.scrollTop !== top) top = other.scrollTop = box.scrollTop;
    });
  }
}

/** @param {Excerpt} excerpt @param {"want" | "got"} side */
function drawTokens({ background, lines }, side) {
  const code = element("pre", "tokens");
  code.style.backgroundColor = background;
  /** @type {DifferingToken[]} */
  const marks = [];
  for (const [index, line] of lines.entries()) {
    if (index > 0 && line.number > lines[index - 1].number + 1) code.append(element("span", "gutter", "⋮"), "\n");
    const nodes = line[side].map(([text, colour, style, differs]) => {
      const node = element(differs ? "mark" : "span", "", text);
      setTextStyle(node, colour, fontStyleNames(style));
      return node;
    });
    for (const details of line[`${side}_details`] ?? []) {
      marks.push({ node: nodes[details.piece], piece: line[side][details.piece], details, line, side });
    }
    code.append(element("span", "gutter", String(line.number)), ...nodes, "\n");
  }
  makeArrowKeyGroup(marks.map((mark) => mark.node));
  return { code, marks };
}

/**
 * Describes the chosen tokens of one side, and marks the scopes that the other side lacks.
 * @param {DifferingToken[]} marks
 * @param {"want" | "got"} side
 * @param {Excerpt} excerpt
 */
function drawDetails(marks, side, { patterns }) {
  const theirs = new Set(marks.flatMap((mark) => (mark.side === side ? [] : mark.details.scopes)));
  const cards = marks.filter((mark) => mark.side === side).map(({ piece: [text, colour, style], details }) => {
    const swatch = element("span", "swatch");
    swatch.style.backgroundColor = colour;
    const look = [colour, ...fontStyleNames(style)].join(" ");
    const scope = (/** @type {string} */ name) => element("li", "", theirs.has(name) ? name : element("mark", side === "want" ? "right" : "wrong", name));
    return element("div", "token",
      element("p", "", element("b", "", JSON.stringify(text)), ` bytes ${details.span.join("..")} `, swatch, look),
      element("ol", "scopes", details.scopes.map(scope)),
      side === "want" && element("p", "rule", element("span", "faint", "Rule "), details.rule ?? "none is known"),
      details.rule && patterns?.[details.rule] && element("p", "pattern", element("span", "faint", "Pattern "), patterns[details.rule]));
  });
  return element("div", side, element("h4", "", side === "want" ? "Expected" : "Actual"), cards.length > 0 ? cards : element("div", "token", "No token here."));
}
