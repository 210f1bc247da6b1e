// Draws the toolbar, which filters the rows by words and by status.

/** @import { Row } from "./entries.js" */
import { filterBox } from "./controls.js";
import { countText, element } from "./dom.js";

const STATUSES = ["all", "failed", "flaky", "known failure", "warning", "skipped", "passed"];

/** @param {{ node: HTMLElement, rows: Row[] }[]} suites */
export function drawToolbar(suites) {
  const rows = suites.flatMap((suite) => suite.rows);
  const hidden = element("p", { className: "faint", role: "status" });
  let chosen = "all";
  /** @type {(text: string) => boolean} */
  let matches = () => true;

  /** @param {Row} row @param {string} status */
  const has = (row, status) => status === "all" || row.statuses.includes(status);
  const update = () => {
    for (const row of rows) row.details.hidden = !has(row, chosen) || !matches(row.words);
    for (const suite of suites) suite.node.hidden = suite.rows.every((row) => row.details.hidden);
    for (const button of buttons) button.ariaPressed = String(button.value === chosen);
    const count = rows.filter((row) => row.details.hidden).length;
    hidden.textContent = count > 0 ? `The filter hides ${count} of ${countText(rows.length, "row")}.` : "";
  };
  /** @param {string} status */
  const choose = (status) => {
    chosen = status;
    update();
  };
  const buttons = STATUSES.flatMap((status) => {
    const count = rows.filter((row) => has(row, status)).length;
    return count === 0 ? [] : element("button", { value: status, onclick: () => choose(status) }, `${status} `, element("b", "", String(count)));
  });
  const search = filterBox("Filter cases", (test) => {
    matches = test;
    update();
  });
  const clear = () => {
    [search.value, matches] = ["", () => true];
    choose("all");
  };
  update();

  /** @param {string} key */
  const kbd = (key) => element("kbd", "", key);
  const keys = element("span", "keys faint", kbd("j"), " ", kbd("k"), " next and previous failure ", kbd("/"), " filter");
  return { node: element("div", "toolbar", search, buttons, keys, hidden), search, clear };
}
