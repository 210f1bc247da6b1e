// Draws the page below its first screen, and follows the address and the keys.

/** @import { Suite } from "./data.js" */
/** @import { Row } from "./entries.js" */
import { plainKey } from "./controls.js";
import { pressInDialog, showView } from "./dialog.js";
import { element } from "./dom.js";
import { drawSuite } from "./entries.js";
import { drawToolbar } from "./toolbar.js";

/** @type {Suite[]} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "[]");
const drawnSuites = data.map(drawSuite);
const allRows = drawnSuites.flatMap((suite) => suite.rows);
const toolbar = drawToolbar(drawnSuites);
const strayLink = element("p", { className: "warning", role: "status" });

/** Opens what the address names. @returns {boolean} whether the page has it */
function followAddress() {
  const link = location.hash.slice(1);
  const row = allRows.find(({ entry }) => link === entry.link || link.startsWith(`${entry.link}/`));
  strayLink.textContent = link && !row ? `This page has nothing at #${link}` : "";
  if (row?.details.hidden) toolbar.clear();
  row?.open();
  if (!showView(link) && row) {
    row.heading.focus({ preventScroll: true });
    row.details.scrollIntoView();
  }
  return row !== undefined;
}

/** @param {1 | -1} direction */
function goToNextFailure(direction) {
  const ordered = direction === 1 ? allRows : allRows.toReversed();
  const here = ordered.findIndex((row) => row.details.contains(document.activeElement));
  const next = ordered.slice(here + 1).find((row) => row.entry.status === "failed" && !row.details.hidden);
  if (!next) return;
  history.replaceState(null, "", `#${next.entry.link}`);
  followAddress();
}

/** @param {Row} row */
function hasFidelity({ entry }) {
  return entry.matrices.length + entry.hunts.length > 0;
}

document.querySelector("main")?.append(toolbar.node, ...drawnSuites.map((suite) => suite.node));
document.querySelector(".facts")?.after(strayLink);
const time = document.querySelector("time");
time?.after(element("span", "faint", ` (${new Date(time.dateTime).toLocaleTimeString(undefined, { timeStyle: "short" })} your time)`));

if (!followAddress()) (allRows.find((row) => row.entry.status === "failed") ?? allRows.find(hasFidelity))?.open();
// In scrolling to the address as the page loads, the browser takes the focus away again.
addEventListener("load", followAddress);
addEventListener("hashchange", followAddress);
// A link to where the address already points changes nothing, though the reader may have closed that row.
addEventListener("click", ({ target }) => target instanceof Element && target.closest("a")?.hash === location.hash && followAddress());
addEventListener("keydown", (event) => {
  const key = plainKey(event);
  if (pressInDialog(key)) return;
  if (key === "j" || key === "k") goToNextFailure(key === "j" ? 1 : -1);
  if (key === "/") {
    event.preventDefault();
    toolbar.search.focus();
  }
});
