// Draws the page below its first screen, keeps it in step with the address, and handles the shortcut keys.

/** @import { Suite } from "./data.js" */
/** @import { Row } from "./entries.js" */
import { shortcutKey } from "./controls.js";
import { pressInDialog, showView } from "./dialog.js";
import { element } from "./dom.js";
import { drawSuite } from "./entries.js";
import { drawToolbar } from "./toolbar.js";

/** @type {Suite[]} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "[]");
const drawnSuites = data.map(drawSuite);
const allRows = drawnSuites.flatMap((suite) => suite.rows);
const toolbar = drawToolbar(drawnSuites);
const missingLinkNotice = element("p", { className: "missing-link", role: "status" });

/** Opens the row or the view that the address names. @returns {boolean} whether a row was opened */
function followAddress() {
  const link = location.hash.slice(1);
  const row = allRows.find(({ entry }) => link === entry.link || link.startsWith(`${entry.link}/`));
  if (row?.details.hidden) toolbar.clear();
  // A row's views exist only once the row has been opened.
  row?.open();
  const isView = showView(link);
  const isMissing = link !== "" && !isView && link !== row?.entry.link;
  missingLinkNotice.textContent = isMissing ? `This page has nothing at #${link}` : "";
  if (row && !isView) {
    row.heading.focus({ preventScroll: true });
    row.details.scrollIntoView();
  }
  return row !== undefined;
}

/** Makes the address name a row that the reader opens, and stop naming one that they close. @param {Row} row */
function updateAddress(row) {
  // A click is handled before the browser opens or closes the row.
  const isOpening = !row.details.open;
  const namedRow = location.hash.slice(1).split("/", 2).join("/");
  if (!isOpening && namedRow !== row.entry.link) return;
  const openRow = isOpening ? row : allRows.find((other) => other !== row && other.details.open);
  history.replaceState(null, "", `#${openRow?.entry.link ?? ""}`);
  missingLinkNotice.textContent = "";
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
function hasMatrixOrHunt({ entry }) {
  return entry.matrices.length + entry.hunts.length + entry.screen_hunts.length > 0;
}

document.querySelector("main")?.append(toolbar.node, ...drawnSuites.map((suite) => suite.node));
document.body.prepend(missingLinkNotice);
for (const row of allRows) row.heading.addEventListener("click", () => updateAddress(row));
const time = document.querySelector("time");
time?.after(element("span", "faint", ` (${new Date(time.dateTime).toLocaleTimeString(undefined, { timeStyle: "short" })} your time)`));

if (!followAddress()) (allRows.find((row) => row.entry.status === "failed") ?? allRows.find(hasMatrixOrHunt))?.open();
// While the page loads, the browser scrolls to the address and resets the focus. This restores it.
addEventListener("load", followAddress);
addEventListener("hashchange", followAddress);
// A link to the current address fires no `hashchange`, but its row may be hidden or out of view.
addEventListener("click", ({ target }) => target instanceof Element && target.closest("a")?.hash === location.hash && followAddress());
addEventListener("keydown", (event) => {
  const key = shortcutKey(event);
  if (pressInDialog(key)) return;
  if (key === "j" || key === "k") goToNextFailure(key === "j" ? 1 : -1);
  if (key === "/") {
    event.preventDefault();
    toolbar.search.focus();
  }
});
