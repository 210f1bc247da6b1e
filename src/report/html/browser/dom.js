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
export function titled(title, ...body) {
  return element("section", "", element("h4", "", title), ...body);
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
export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} ms */
export function timeText(ms) {
  if (ms >= 1000) return `${(ms / 1000).toFixed(2)} s`;
  return `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
}

/**
 * Something that opens, and is drawn when it first does.
 * @param {string} className
 * @param {Child[]} summary
 * @param {() => Node} draw
 */
export function disclosure(className, summary, draw) {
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
 * Colours are set as properties, so that the browser drops anything that is not one.
 * @param {HTMLElement} node
 * @param {string} colour
 * @param {{ bold: number, italic: number, underline: number, strike: number }} look 0 for off
 */
export function paint({ style }, colour, { bold, italic, underline, strike }) {
  style.color = colour;
  if (bold) style.fontWeight = "bold";
  if (italic) style.fontStyle = "italic";
  style.textDecorationLine = `${underline ? "underline" : ""} ${strike ? "line-through" : ""}`.trim();
}
