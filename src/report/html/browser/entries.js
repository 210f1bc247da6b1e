// The suites, with a row for each entry. What is inside a row is drawn when it first opens.

/** @import { Entry, Suite } from "./data.js" */
import { commandLine, commandsIn, copyLinkButton } from "./controls.js";
import { disclosure, element, namedValues, statusBadge, titled } from "./dom.js";
import { drawFailure } from "./failure.js";
import { drawHunt } from "./hunt.js";
import { drawMatrix } from "./matrix.js";
import { drawCulprit, drawTimeline } from "./timeline.js";

/** @typedef {ReturnType<typeof disclosure> & { entry: Entry, statuses: string[], words: string }} Row */

/** @type {Record<string, string>} */
const PREFACES = {
  "flaky": "It passed in the end. This is the last attempt that failed.",
  "known failure": "The case says that it is known to fail, so this does not fail the run.",
};

/** @param {Suite} suite */
export function drawSuite(suite) {
  const rows = [...suite.cases, ...suite.remarks].map((entry) => drawRow(suite, entry));
  const node = element("section", "suite",
    element("h2", "", suite.name, " ", element("span", suite.conforms ? "passed" : "failed", suite.summary), " ", element("span", "faint", suite.took)),
    element("div", "entries", rows.map((row) => row.details)),
    suite.notes.flatMap((note) => [element("p", "faint", note), ...commandsIn(note)]));
  return { node, rows };
}

/** @param {Suite} suite @param {Entry} entry @returns {Row} */
function drawRow(suite, entry) {
  const statuses = [...new Set([entry.status, ...entry.warnings.map(() => "warning")])];
  const row = disclosure("entry", [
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
function drawEntry({ link, status, remark, failure, warnings, rerun, recording, matrices, hunts, fields }) {
  const preface = status === "skipped" ? `Skipped: ${remark}` : PREFACES[status];
  const findings = [...matrices.map(drawMatrix), ...hunts.map(drawHunt)];
  const body = element("div", "body",
    element("div", "actions", rerun && commandLine(rerun), copyLinkButton(link)),
    preface && element("p", "warning", preface),
    failure ? drawFailure(failure, status === "failed" ? "failed" : "warning", findings) : findings,
    warnings.map((warning) => drawFailure(warning, "warning")),
    recording && [
      drawCulprit(recording.timeline),
      drawTimeline(recording.timeline),
      recording.printed && titled("Printed", element("pre", "printed", recording.printed)),
    ],
    fields.length > 0 && titled("Recorded", namedValues(fields)));
  // By then the body is in the page, and has a size.
  queueMicrotask(() => scrollToCauses(body));
  return body;
}

/** Scrolls each box that is too small for its content to the part that matters. @param {HTMLElement} body */
function scrollToCauses(body) {
  for (const box of body.querySelectorAll(".code, .timeline, .sides")) {
    const cause = box.querySelector("mark, .marked, .differs")?.getBoundingClientRect();
    const frame = box.getBoundingClientRect();
    if (cause) box.scrollBy(Math.min(cause.right + 12 - frame.right, cause.left - frame.left), cause.top - frame.top - 0.6 * frame.height);
  }
  for (const screen of body.querySelectorAll(".screen")) screen.scrollTop = screen.scrollHeight;
}
