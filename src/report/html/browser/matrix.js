// A matrix as its score, its failures by cause, and a grid.

/** @import { CauseGroup, Matrix, Triple } from "./data.js" */
import { filterBox, linkList, oneTabStop } from "./controls.js";
import { addViews } from "./dialog.js";
import { counted, disclosure, element, statusBadge, timeText, titled } from "./dom.js";
import { drawMismatch } from "./tokens.js";

const MIN_GRID_ROWS = 8;
const MAX_GRIDS_ABREAST = 5;
/** The page's width and that of a grammar's name, both in cells. */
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
  const moveStop = oneTabStop(cells.map((cell) => cell.node), themes.length);

  const grids = element("div", "grids");
  /** @param {(text: string) => boolean} matches */
  const layOut = (matches) => {
    for (const row of rows) row.node.hidden = !matches(row.words);
    const shown = rows.filter((row) => !row.node.hidden);
    grids.replaceChildren(...(shown.length > 0 ? drawGrids(themes, shown.map((row) => row.node)) : ["No grammar matches."]));
    const shownCells = shown.flatMap((row) => row.cells);
    moveStop((shownCells.find((cell) => cell.view.isFailure) ?? shownCells[0])?.node);
  };
  layOut(() => true);
  const causes = matrix.causes.map((cause) => drawCause(matrix, cause));
  addViews(causes.map((cause) => cause.view));
  return element("section", "matrix",
    titled(`${matrix.subject} against ${matrix.oracle}`,
      drawScore(matrix.triples, byGrammar), matrix.caveats.map((caveat) => element("p", "caveat warning", caveat))),
    causes.length > 0 && titled(counted(causes.length, "cause"), linkList("causes", causes.map((cause) => cause.node))),
    titled(["Grammars by themes", rows.length > MIN_GRID_ROWS && filterBox("Filter grammars", layOut)],
      grids, element("p", "faint", "✓ the same · ✗ differs · ! differs, but does not fail the run · – not compared")));
}

/** A long, narrow grid is cut into several that stand side by side. @param {string[]} themes @param {HTMLElement[]} rows */
function drawGrids(themes, rows) {
  const abreast = Math.max(1, Math.min(MAX_GRIDS_ABREAST, Math.floor(PAGE_CELLS / (themes.length + NAME_CELLS))));
  const height = Math.max(MIN_GRID_ROWS, Math.ceil(rows.length / abreast));
  return Array.from({ length: Math.ceil(rows.length / height) }, (_, index) => element("table", "",
    element("thead", "", element("tr", "", element("td", ""), themes.map((theme) => element("th", { scope: "col" }, theme)))),
    element("tbody", "", rows.slice(index * height, (index + 1) * height))));
}

/** @param {Matrix} matrix @param {string} grammar @param {string} theme @param {Triple[]} triples one for each sample */
function drawCell(matrix, grammar, theme, triples) {
  const mismatches = triples.flatMap((triple) => triple.mismatch ?? []);
  let [className, sign, state] = ["same", "✓", "the same"];
  if (triples.length === 0) [className, sign, state] = ["empty", "–", "not compared"];
  else if (mismatches.some((mismatch) => mismatch.excuse === null)) [className, sign, state] = ["differs", "✗", "differs"];
  else if (mismatches.length > 0) [className, sign, state] = ["excused", "!", "differs, but does not fail the run"];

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

/** A link to a view of the triples that have this cause. @param {Matrix} matrix @param {CauseGroup} cause */
function drawCause(matrix, { title, pattern, grammars, triples: indexes, is_known }) {
  const link = `${matrix.link}/:${is_known ? "known" : "cause"}/${encodeURIComponent(title).replaceAll("%2F", "/")}`;
  const triples = indexes.map((index) => matrix.triples[index]);
  const [{ mismatch: first }] = triples;
  const node = element("a", { id: link, href: `#${link}` },
    statusBadge(first?.excuse === null ? "failed" : "held"), element("b", "", title),
    element("span", "remark", `${counted(triples.length, "triple")} in ${grammars.join(", ")}`),
    pattern && element("code", "", pattern));
  const toTriple = (/** @type {Triple} */ triple) => element("a", { href: `#${cellLink(matrix, triple)}` },
    element("b", "", triple.mismatch?.title), element("span", "remark", triple.sample));
  const draw = () => [
    titled(`${counted(triples.length, "triple")} with this cause`, linkList("triples", triples.map(toTriple))),
    ...(first ? [element("h3", "", first.title), drawMismatch(matrix, first)] : []),
  ];
  return { node, view: { link, title, isFailure: true, draw } };
}

/** The score, and where the subject's time went. @param {Triple[]} triples @param {Map<string, Triple[]>} byGrammar */
function drawScore(triples, byGrammar) {
  const same = triples.filter((triple) => !triple.mismatch).length;
  // Rounded down, so that only a perfect score reads 100%.
  const percent = triples.length > 0 ? ` (${Math.floor((1000 * same) / triples.length) / 10}%)` : "";
  const times = [...byGrammar].map(([grammar, own]) => ({ grammar, ms: timeOf(own) })).sort((a, b) => b.ms - a.ms);
  const draw = () => element("ol", "times", times.map(({ grammar, ms }) => element("li", "", grammar, " ", element("span", "faint", timeText(ms)))));
  return [
    element("p", "score", element("b", "", `${same} of ${counted(triples.length, "triple")}`), ` the same${percent}`),
    disclosure("aside", [`The subject's time: ${timeText(timeOf(triples))} in all, and for each grammar`], draw).details,
  ];
}

/** @param {Triple[]} triples */
function timeOf(triples) {
  return triples.reduce((sum, triple) => sum + triple.ms, 0);
}
