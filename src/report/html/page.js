// Draws the report. Data only ever becomes text nodes, and a case is drawn when it is first opened.

/**
 * @typedef {[text: string, colour: string, fontStyle: number, differs: boolean]} Piece
 * @typedef {{ number: number, differs: boolean, want: Piece[], got: Piece[] }} Line
 * @typedef {{ background: string, lines: Line[], omitted: number }} Excerpt
 * @typedef {{ title: string, excuse: string | null, explanation: string, excerpt: Excerpt | null }} Mismatch
 * @typedef {{ grammar: string, theme: string, failure: Mismatch | null }} Triple
 * @typedef {{ subject: string, oracle: string, triples: Triple[] }} Matrix
 * @typedef {{ from_ms: number, to_ms: number, times: number, place: string, method: string,
 *   params: string, reply: string, failed: boolean }} Step
 * @typedef {{ steps: Step[], omitted: number }} Timeline
 * @typedef {{ file: string, firstLine: number, parts: [string, string, string] }} Code
 * @typedef {{ message: string, evidence: string | null, help: string | null, code: Code[],
 *   screen: { pane: string, text: string } | null }} Failure
 * @typedef {{ name: string, status: string, remark: string, took: string, fields: [string, string][],
 *   failure: Failure | null, timeline: Timeline | null, matrices: Matrix[] }} Case
 * @typedef {{ name: string, conforms: boolean, summary: string, notes: string[],
 *   goldens: string | null, cases: Case[] }} Suite
 */

const MAX_OPEN_CASES = 10;
const MIN_GRID_ROWS = 8;
const MAX_GRIDS_ABREAST = 5;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string | null | false)[]} children
 */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children) if (child) node.append(child);
  return node;
}

/** @param {string} title @param {(Node | null | false)[]} body */
function titled(title, ...body) {
  return element("section", "", element("h3", "", title), ...body);
}

/** @param {Suite} suite */
function drawSuite(suite) {
  const notable = suite.cases.filter((one) => one.failure || one.matrices.length > 0);
  const open = new Set(notable.slice(0, MAX_OPEN_CASES));
  return element("section", "",
    element("h2", "", `${suite.name}: `, element("span", suite.conforms ? "passed" : "failed", suite.summary)),
    element("p", "faint", suite.notes.join(" · ")),
    suite.goldens !== null && titled("The goldens do not match", element("pre", "wrapped failed", suite.goldens)),
    ...suite.cases.map((one) => drawCase(one, open.has(one))));
}

/** @param {Case} one @param {boolean} isOpen */
function drawCase(one, isOpen) {
  const details = element("details", "case", element("summary", "",
    element("b", one.status, one.status), element("span", "", one.name),
    element("span", "faint", one.remark), element("span", "faint", one.took)));
  const fill = () => {
    const fields = one.fields.map(([key, value]) => `${key}: ${value}`).join("\n");
    const body = element("div", "",
      one.failure && drawFailure(one.failure),
      one.timeline !== null && one.timeline.steps.length > 0 && drawTimeline(one.timeline),
      ...one.matrices.map(drawMatrix),
      fields !== "" && titled("Recorded", element("pre", "wrapped", fields)));
    details.append(body.hasChildNodes() ? body : element("div", "faint", "Nothing was recorded."));
    requestAnimationFrame(() => scrollToCauses(details));
  };
  details.open = isOpen;
  if (isOpen) fill();
  else details.addEventListener("toggle", fill, { once: true });
  return details;
}

/** @param {HTMLElement} root */
function scrollToCauses(root) {
  for (const code of root.querySelectorAll(".code")) {
    code.scrollTop = (code.querySelector("mark")?.offsetTop ?? 0) - code.clientHeight / 2;
  }
  for (const log of root.querySelectorAll(".screen, .timeline")) log.scrollTop = log.scrollHeight;
}

/** @param {Failure} failure */
function drawFailure({ message, evidence, help, code, screen }) {
  return element("section", "",
    element("pre", "wrapped failed", message),
    evidence !== null && element("pre", "", evidence),
    help !== null && element("p", "faint", `Help: ${help}`),
    ...code.map(drawCode),
    screen && titled(`Pane ${screen.pane} last held`, element("pre", "screen", screen.text)));
}

/** @param {Code} code */
function drawCode({ file, firstLine, parts: [before, span, after] }) {
  const numbers = (before + span + after).split("\n").map((_, index) => firstLine + index);
  return titled(file, element("pre", "code",
    element("span", "gutter", numbers.join("\n")),
    element("span", "", before, element("mark", "", span || " "), after)));
}

/** @param {Timeline} timeline */
function drawTimeline({ steps, omitted }) {
  const start = steps[0].from_ms;
  const length = steps[steps.length - 1].to_ms - start || 1;
  const rows = steps.map((step) => {
    const bar = element("span", "");
    bar.style.left = `${(99 * (step.from_ms - start)) / length}%`;
    bar.style.width = `${(99 * (step.to_ms - step.from_ms)) / length}%`;
    return element("details", step.failed ? "step failed" : "step",
      element("summary", "",
        element("span", "", step.method, step.times > 1 && ` ×${step.times}`),
        element("span", "faint", step.place),
        element("div", "track", bar),
        element("span", "faint", `${Math.round(step.from_ms)} ms`)),
      element("pre", "wrapped", `→ ${step.params}\n← ${step.reply}`));
  });
  return titled(omitted > 0 ? `Requests (${omitted} more, from the middle, are in the trace)` : "Requests",
    element("div", "timeline", ...rows));
}

/** @param {Matrix} matrix */
function drawMatrix(matrix) {
  const themes = [...new Set(matrix.triples.map((triple) => triple.theme))];
  /** @type {Map<string, Triple[]>} */
  const byGrammar = new Map();
  for (const triple of matrix.triples) {
    byGrammar.set(triple.grammar, [...(byGrammar.get(triple.grammar) ?? []), triple]);
  }
  const rows = [...byGrammar].map(([grammar, triples]) => element("tr", "", element("th", "", grammar),
    ...themes.map((theme) => drawCell(matrix, triples.filter((triple) => triple.theme === theme)))));

  // A long, narrow grid is cut into several that stand side by side.
  const abreast = Math.max(1, Math.min(MAX_GRIDS_ABREAST, Math.floor(40 / (themes.length + 6))));
  const height = Math.max(MIN_GRID_ROWS, Math.ceil(rows.length / abreast));
  const grids = element("div", "grids");
  for (let first = 0; first < rows.length; first += height) {
    const heading = element("tr", "", element("th", ""), ...themes.map((theme) => element("th", "", theme)));
    grids.append(element("table", "", element("thead", "", heading), element("tbody", "", ...rows.slice(first, first + height))));
  }
  return titled(`${matrix.subject} against ${matrix.oracle}`, grids);
}

/** @param {Matrix} matrix @param {Triple[]} triples one for each sample */
function drawCell(matrix, triples) {
  const mismatches = triples.flatMap((triple) => triple.failure ?? []);
  if (mismatches.length === 0) return element("td", "", "✓");
  const button = element("button", mismatches[0].excuse === null ? "" : "excused", "✗");
  button.title = button.ariaLabel = mismatches[0].title;
  button.addEventListener("click", () => {
    const dialog = element("dialog", "", element("div", "", ...mismatches.map((one) => drawMismatch(matrix, one))));
    const close = element("button", "", "Close");
    dialog.querySelector("h2")?.append(close);
    dialog.addEventListener("click", ({ target }) => (target === dialog || target === close) && dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  });
  return element("td", "", button);
}

/** @param {Matrix} matrix @param {Mismatch} mismatch */
function drawMismatch({ subject, oracle }, { title, excuse, explanation, excerpt }) {
  return element("section", "",
    element("h2", "", title),
    excuse !== null && element("p", "flaky", `Held: ${excuse}`),
    excerpt && element("div", "columns",
      titled(`Expected, from ${oracle}`, drawTokens(excerpt, "want")),
      titled(`Actual, from ${subject}`, drawTokens(excerpt, "got"))),
    excerpt !== null && excerpt.omitted > 0 && element("p", "faint", `${excerpt.omitted} more lines differ.`),
    element("pre", "wrapped", explanation));
}

/** @param {Excerpt} excerpt @param {"want" | "got"} side */
function drawTokens({ background, lines }, side) {
  const code = element("pre", "tokens");
  // Set as properties, so that the browser drops anything that is not a colour.
  code.style.backgroundColor = background;
  for (const line of lines) {
    const pieces = line[side].map(([text, colour, fontStyle, differs]) => {
      const piece = element(differs ? "mark" : "span", "", text);
      piece.style.color = colour;
      piece.style.fontStyle = fontStyle & 1 ? "italic" : "";
      piece.style.fontWeight = fontStyle & 2 ? "bold" : "";
      piece.style.textDecorationLine = `${fontStyle & 4 ? "underline" : ""} ${fontStyle & 8 ? "line-through" : ""}`;
      return piece;
    });
    code.append(element("span", "gutter", String(line.number)), ...pieces, "\n");
  }
  return code;
}

/** @type {Suite[]} */
const suites = JSON.parse(document.getElementById("data")?.textContent ?? "[]");
document.querySelector("h1")?.classList.add(suites.every((suite) => suite.conforms) ? "passed" : "failed");
document.body.append(...suites.map(drawSuite));
