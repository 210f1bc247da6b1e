// Draws a matrix: its score, the causes of its failures, and a grid of grammars and themes.

/** @import { Cause, Matrix, Triple } from "./data.js" */
import { filterBox, linkList, makeArrowKeyGroup } from "./controls.js";
import { addViews } from "./dialog.js";
import { countText, element, lazyDetails, leftOutNotice, statusBadge, timeText, titledSection } from "./dom.js";
import { drawMismatch } from "./tokens.js";

const MIN_GRID_ROWS = 8;
const MAX_GRIDS_SIDE_BY_SIDE = 5;
/** The width of the page and the width of a grammar's name, measured in cells of the grid. */
const PAGE_CELLS = 40;
const NAME_CELLS = 6;

/** @param {Matrix} matrix @param {{ grammar: string, theme: string }} cell */
function cellLink(matrix, { grammar, theme }) {
  return `${matrix.link}/${encodeURIComponent(grammar)}/${encodeURIComponent(theme)}`;
}

/** @param {Matrix} matrix */
export function drawMatrix(matrix) {
  const themes = [...new Set(matrix.triples.map((triple) => triple.theme))];
  /** @type {Map<string, Triple[]>} */
  const byGrammar = new Map();
  for (const triple of matrix.triples) {
    if (!byGrammar.has(triple.grammar)) byGrammar.set(triple.grammar, []);
    byGrammar.get(triple.grammar)?.push(triple);
  }
  const rows = [...byGrammar].map(([grammar, triples]) => {
    const cells = themes.map((theme) => drawCell(matrix, grammar, theme, triples.filter((triple) => triple.theme === theme)));
    const causes = matrix.causes.filter((cause) => cause.grammars.includes(grammar)).map((cause) => cause.title);
    const node = element("tr", "", element("th", { scope: "row" }, grammar), cells.map((cell) => element("td", "", cell.node)));
    return { node, cells, words: [grammar, ...causes].join(" ") };
  });
  const cells = rows.flatMap((row) => row.cells);
  addViews(cells.map((cell) => cell.view));
  const setTabStop = makeArrowKeyGroup(cells.map((cell) => cell.node), themes.length);

  const grids = element("div", "grids");
  /** @param {(text: string) => boolean} matches */
  const layOut = (matches) => {
    for (const row of rows) row.node.hidden = !matches(row.words);
    const shown = rows.filter((row) => !row.node.hidden);
    grids.replaceChildren(...(shown.length > 0 ? drawGrids(themes, shown.map((row) => row.node)) : ["No grammar matches."]));
    const shownCells = shown.flatMap((row) => row.cells);
    setTabStop((shownCells.find((cell) => cell.view.isFailure) ?? shownCells[0])?.node);
  };
  layOut(() => true);
  const causes = matrix.causes.map((cause) => drawCause(matrix, cause));
  addViews(causes.map((cause) => cause.view));
  const incomplete = matrix.triples.filter((triple) => triple.mismatch?.excerpt?.may_lack_rules).length;
  return element("section", "matrix",
    titledSection(`${matrix.subject} against ${matrix.oracle}`,
      drawScore(matrix.triples, byGrammar), matrix.caveats.map((caveat) => element("p", "caveat warning", caveat))),
    causes.length > 0 && titledSection(countText(causes.length, "cause"), linkList("causes", causes.map((cause) => cause.node)),
      incomplete > 0 && leftOutNotice(`the rules of the last differences in ${countText(incomplete, "triple")}`, "Too many tokens differ there.")),
    titledSection(["Grammars by themes", rows.length > MIN_GRID_ROWS && filterBox("Filter grammars", layOut)],
      grids, element("p", "faint", "✓ the same · ✗ differs · ! differs, but does not fail the run · – not compared")));
}

/** A long, narrow grid is cut into several that stand side by side. @param {string[]} themes @param {HTMLElement[]} rows */
function drawGrids(themes, rows) {
  const gridCount = Math.max(1, Math.min(MAX_GRIDS_SIDE_BY_SIDE, Math.floor(PAGE_CELLS / (themes.length + NAME_CELLS))));
  const height = Math.max(MIN_GRID_ROWS, Math.ceil(rows.length / gridCount));
  return Array.from({ length: Math.ceil(rows.length / height) }, (_, index) => element("table", "",
    element("thead", "", element("tr", "", element("td", ""), themes.map((theme) => element("th", { scope: "col" }, theme)))),
    element("tbody", "", rows.slice(index * height, (index + 1) * height))));
}

/** @param {Matrix} matrix @param {string} grammar @param {string} theme @param {Triple[]} triples one for each sample */
function drawCell(matrix, grammar, theme, triples) {
  const mismatches = triples.flatMap((triple) => triple.mismatch ?? []);
  let [className, sign, state] = ["same", "✓", "the same"];
  if (triples.length === 0) [className, sign, state] = ["empty", "–", "not compared"];
  else if (mismatches.some((mismatch) => mismatch.why_allowed === null)) [className, sign, state] = ["differs", "✗", "differs"];
  else if (mismatches.length > 0) [className, sign, state] = ["allowed", "!", "differs, but does not fail the run"];

  const [link, title] = [cellLink(matrix, { grammar, theme }), `${grammar} (${theme})`];
  const draw = () => {
    const same = triples.filter((triple) => !triple.mismatch).map((triple) => triple.sample);
    const nodes = mismatches.flatMap((one) => [...(triples.length > 1 ? [element("h3", "", one.title)] : []), drawMismatch(matrix, one)]);
    if (same.length > 0) nodes.push(element("p", "passed", `Every token is the same in ${same.join(", ")}.`));
    return triples.length > 0 ? nodes : [element("p", "", "No sample of this grammar was compared under this theme.")];
  };
  const label = `${title}: ${state}`;
  const node = element("a", { id: link, href: `#${link}`, className, title: label, ariaLabel: label }, sign);
  return { node, view: { link, title, isFailure: mismatches.length > 0, draw } };
}

/** Makes a view of the triples that have this cause, and a link to it. @param {Matrix} matrix @param {Cause} cause */
function drawCause(matrix, { title, pattern, grammars, triples: indexes, is_known, is_never_first }) {
  const link = `${matrix.link}/:${is_known ? "known" : "cause"}/${encodeURIComponent(title).replaceAll("%2F", "/")}`;
  const triples = indexes.map((index) => matrix.triples[index]);
  const [{ mismatch: first }] = triples;
  const node = element("a", { id: link, href: `#${link}` },
    statusBadge(first?.why_allowed === null ? "failed" : "held"), element("b", "", title),
    element("span", "remark", `${countText(triples.length, "triple")} in ${grammars.join(", ")}${is_never_first ? ", after another difference" : ""}`),
    pattern && element("code", "", pattern));
  const toTriple = (/** @type {Triple} */ triple) => element("a", { href: `#${cellLink(matrix, triple)}` },
    element("b", "", triple.mismatch?.title), element("span", "remark", triple.sample));
  const draw = () => [
    ...(is_never_first ? [element("p", "warning", "Another rule always differs before this one, so this may be an effect of that difference.")] : []),
    titledSection(`${countText(triples.length, "triple")} with this cause`, linkList("triples", triples.map(toTriple))),
    ...(first ? [element("h3", "", first.title), drawMismatch(matrix, first, title)] : []),
  ];
  return { node, view: { link, title, isFailure: true, draw } };
}

/** Draws the score, and the time that the subject took for each grammar. @param {Triple[]} triples @param {Map<string, Triple[]>} byGrammar */
function drawScore(triples, byGrammar) {
  const same = triples.filter((triple) => !triple.mismatch).length;
  // This rounds down, so that only a perfect score reads 100%.
  const percent = triples.length > 0 ? ` (${Math.floor((1000 * same) / triples.length) / 10}%)` : "";
  const times = [...byGrammar].map(([grammar, own]) => ({ grammar, ms: timeOf(own) })).sort((a, b) => b.ms - a.ms);
  const draw = () => element("ol", "times", times.map(({ grammar, ms }) => element("li", "", grammar, " ", element("span", "faint", timeText(ms)))));
  return [
    element("p", "score", element("b", "", `${same} of ${countText(triples.length, "triple")}`), ` the same${percent}`),
    lazyDetails("aside", [`The subject's time: ${timeText(timeOf(triples))} in all, and for each grammar`], draw).details,
  ];
}

/** @param {Triple[]} triples */
function timeOf(triples) {
  return triples.reduce((sum, triple) => sum + triple.ms, 0);
}
