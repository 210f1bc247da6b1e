// Draws a suite, with a row for each entry. A row's content is drawn when it is first opened.

/** @import { Entry, Suite } from "./data.js" */
import { commandLine, copyLinkButton, withCopyButtons } from "./controls.js";
import { element, lazyDetails, namedValues, statusBadge, titledSection } from "./dom.js";
import { drawFailure } from "./failure.js";
import { drawHunt } from "./hunt.js";
import { drawMatrix } from "./matrix.js";
import { drawScreenHunt } from "./screen-hunt.js";
import { drawFailingReply, drawTimeline } from "./timeline.js";

/** @typedef {ReturnType<typeof lazyDetails> & { entry: Entry, statuses: string[], words: string }} Row */

/** @type {Record<string, string>} */
const STATUS_NOTES = {
  "flaky": "It passed in the end. This is the last attempt that failed.",
  "known failure": "The case says that it is known to fail, so this does not fail the run.",
};

/** @param {Suite} suite */
export function drawSuite(suite) {
  const rows = [...suite.cases, ...suite.problems].map((entry) => drawRow(suite, entry));
  const node = element("section", "suite",
    element("h2", "", suite.name, " ", element("span", suite.conforms ? "passed" : "failed", suite.summary), " ", element("span", "faint", suite.took)),
    element("div", "entries", rows.map((row) => row.details)),
    suite.notes.map((note) => element("p", "faint", withCopyButtons(note))));
  return { node, rows };
}

/** @param {Suite} suite @param {Entry} entry @returns {Row} */
function drawRow(suite, entry) {
  const statuses = [...new Set([entry.status, ...entry.warnings.map(() => "warning")])];
  const row = lazyDetails("entry", [
    statusBadge(entry.status),
    element("b", "", entry.name),
    element("span", "remark", statuses.slice(1).map(statusBadge), entry.remark),
    element("span", "took faint", entry.took),
  ], () => drawEntry(entry));
  row.details.id = entry.link;
  const messages = [entry.failure, ...entry.warnings].map((failure) => failure?.message);
  return { ...row, entry, statuses, words: [`${suite.name}/${entry.name}`, entry.remark, ...messages].join(" ") };
}

/** @param {Entry} entry */
function drawEntry({ link, status, remark, failure, warnings, rerun, recording, matrices, hunts, screen_hunts, fields }) {
  const statusNote = status === "skipped" ? `Skipped: ${remark}` : STATUS_NOTES[status];
  const findings = [...matrices.map(drawMatrix), ...hunts.map(drawHunt), ...screen_hunts.map(drawScreenHunt)];
  const body = element("div", "body",
    element("div", "actions", rerun && commandLine(rerun), copyLinkButton(link)),
    statusNote && element("p", "warning", statusNote),
    failure ? drawFailure(failure, status === "failed" ? "failed" : "warning", findings) : findings,
    warnings.map((warning) => drawFailure(warning, "warning")),
    recording && [
      drawFailingReply(recording.timeline),
      drawTimeline(recording.timeline),
      recording.printed && titledSection("Printed", element("pre", "printed", recording.printed)),
    ],
    fields.length > 0 && titledSection("Recorded", namedValues(fields)));
  // The body has no size until the caller has added it to the page.
  queueMicrotask(() => scrollToMarks(body));
  return body;
}

/** Scrolls each box down to its first marked part. @param {HTMLElement} body */
function scrollToMarks(body) {
  for (const box of body.querySelectorAll(".code, .timeline, .sides")) {
    const mark = box.querySelector("mark, .marked, .differs")?.getBoundingClientRect();
    const frame = box.getBoundingClientRect();
    if (mark) box.scrollTop += mark.top - frame.top - 0.6 * frame.height;
  }
  for (const screen of body.querySelectorAll(".screen")) screen.scrollTop = screen.scrollHeight;
}
