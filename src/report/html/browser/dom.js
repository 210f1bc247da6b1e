// Builds elements. A string only ever becomes a text node, so nothing in the data is read as HTML.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties or just the class
 * @param {(Child | Child[])[]} children
 */
export function element(tag, properties, ...children) {
  const node = document.createElement(tag);
  if (properties) Object.assign(node, typeof properties === "string" ? { className: properties } : properties);
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

/** @param {Child | Child[]} title @param {(Child | Child[])[]} body */
export function titledSection(title, ...body) {
  return element("section", "", element("h4", "", title), ...body);
}

/** Says that the page does not show something. @param {string} what @param {string} where says where to find it */
export function leftOutNotice(what, where = "") {
  return element("p", "left-out", `Left out: ${what}. ${where}`.trim());
}

/** @param {[name: string, value: Child][]} pairs */
export function namedValues(pairs) {
  return element("dl", "values", pairs.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
}

/** @param {string} status */
export function statusBadge(status) {
  const badge = element("span", "status", status);
  badge.dataset.status = status;
  return badge;
}

/** @param {number} number @param {string} noun */
export function countText(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} ms */
export function timeText(ms) {
  if (ms >= 1000) return `${(ms / 1000).toFixed(2)} s`;
  return `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
}

/**
 * Makes a `<details>` element whose content is drawn when it is first opened.
 * @param {string} className
 * @param {Child[]} summary
 * @param {() => Node} draw
 */
export function lazyDetails(className, summary, draw) {
  const heading = element("summary", "", summary);
  const details = element("details", className, heading);
  const open = () => {
    details.open = true;
    if (details.childElementCount === 1) details.append(draw());
  };
  details.addEventListener("toggle", () => details.open && open());
  return { details, heading, open };
}

/**
 * The colour is set as a property, so the browser ignores any value that is not a colour.
 * @param {HTMLElement} node
 * @param {string} colour
 * @param {string[]} classes such as "bold"
 */
export function setTextStyle(node, colour, classes) {
  node.style.color = colour;
  node.classList.add(...classes);
}
