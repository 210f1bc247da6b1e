// Draws a hunt as a list of findings. Opening a finding shows the smallest source for it.

/** @import { Hunt } from "./data.js" */
import { copyButton, linkList } from "./controls.js";
import { addViews } from "./dialog.js";
import { element, statusBadge, titledSection } from "./dom.js";
import { drawMismatch } from "./tokens.js";

/** @param {Hunt} hunt */
export function drawHunt(hunt) {
  addViews(hunt.findings.map(({ link, source, mismatch }) => ({
    link, title: mismatch.title, isFailure: true,
    draw: () => [
      titledSection("The smallest source that shows it", element("div", "copyable", element("pre", "source", source), copyButton("Copy", source))),
      drawMismatch(hunt, mismatch),
    ],
  })));
  const links = hunt.findings.map(({ link, source, mismatch }) => element("a", { id: link, href: `#${link}` },
    statusBadge(mismatch.why_allowed === null ? "failed" : "held"), element("b", "", mismatch.title),
    element("code", "remark", JSON.stringify(source))));
  return titledSection(`Hunt: ${hunt.subject} against ${hunt.oracle}`,
    element("p", "score", hunt.headline),
    hunt.caveats.map((caveat) => element("p", "caveat warning", caveat)),
    links.length > 0 && linkList("findings", links));
}
