// Draws a hunt for wrong screens as a list of findings. Opening a finding shows both grids in colour.

/** @import { ScreenFinding, ScreenHunt, StyledText } from "./data.js" */
import { copyButton, linkList } from "./controls.js";
import { addViews } from "./dialog.js";
import { element, statusBadge, titledSection } from "./dom.js";
import { drawStyledText } from "./failure.js";

/** @param {ScreenHunt} hunt */
export function drawScreenHunt(hunt) {
  addViews(hunt.findings.map((finding) => ({
    link: finding.link, title: finding.name, isFailure: true, draw: () => drawScreenFinding(hunt, finding),
  })));
  const links = hunt.findings.map(({ link, name, input, held }) => element("a", { id: link, href: `#${link}` },
    statusBadge(held === null ? "failed" : "held"), element("b", "", name), element("code", "remark", input)));
  return titledSection(`Hunt: ${hunt.subject} against ${hunt.oracle}`,
    element("p", "score", hunt.headline),
    hunt.caveats.map((caveat) => element("p", "caveat warning", caveat)),
    links.length > 0 && linkList("findings", links));
}

/** @param {ScreenHunt} hunt @param {ScreenFinding} finding */
function drawScreenFinding({ subject, oracle }, { input, held, grids, remarks, saved_case }) {
  return [
    titledSection("The shortest input that shows it", element("pre", "source", input),
      held !== null && element("p", "warning", `Held: ${held}`),
      element("ul", "", remarks.map((remark) => element("li", "", remark)))),
    element("div", "grids", grids && [drawGrid(`Expected by ${oracle}`, grids[0]), drawGrid(`Drawn by ${subject}`, grids[1])]),
    titledSection("As a case", element("div", "copyable", element("pre", "source", saved_case), copyButton("Copy", saved_case))),
  ];
}

/** @param {string} title @param {StyledText[][]} rows */
function drawGrid(title, rows) {
  return titledSection(title, element("pre", "screen", rows.flatMap((row) => [...row.map(drawStyledText), "\n"])));
}
