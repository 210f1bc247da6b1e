// Makes the page's controls: copy buttons, filter boxes, and groups that the arrow keys move in.

import { element } from "./dom.js";

const COPIED_MS = 1500;
/** Matches a command in a sentence. It is between backticks, or goes from a colon to the end of the line. */
const COMMAND = /`(rhaiform [^`\n]+)`|(?<=: )(rhaiform .+)$/m;

/** @param {string} text */
async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A page that is served without TLS, as on many CI servers, has no clipboard API.
  document.addEventListener("copy", (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }, { once: true });
  if (!document.execCommand("copy")) throw new Error("the browser refuses to copy");
}

/** @param {string} label @param {string} text */
export function copyButton(label, text) {
  const button = element("button", { className: "copy", ariaLive: "polite" }, label);
  button.addEventListener("click", async () => {
    button.textContent = await copy(text).then(() => "Copied", () => "Cannot copy");
    setTimeout(() => (button.textContent = label), COPIED_MS);
  });
  return button;
}

/** @param {string} link */
export function copyLinkButton(link) {
  return copyButton("Copy link", `${location.href.split("#")[0]}#${link}`);
}

/** @param {string} command */
export function commandLine(command) {
  return element("div", "command", element("code", "", command), copyButton("Copy", command));
}

/**
 * Gives each command in a text a copy button, in the place where it stands.
 * @param {string} text
 * @param {(text: string) => (Node | string)[]} drawRest draws the text between the commands
 */
export function withCopyButtons(text, drawRest = (rest) => [rest]) {
  // Each match has two groups, so every third part is text between commands.
  return text.split(COMMAND).flatMap((part, index) => {
    if (index % 3 === 0) return drawRest(part);
    return part ? [element("span", "inline-command", element("code", "", part), " ", copyButton("Copy", part))] : [];
  });
}

/**
 * @param {string} label
 * @param {(matches: (text: string) => boolean) => void} onChange gets a function that says whether a text has every typed word
 */
export function filterBox(label, onChange) {
  const input = element("input", { type: "search", placeholder: label, ariaLabel: label });
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    onChange((text) => words.every((word) => text.toLowerCase().includes(word)));
  });
  return input;
}

/** Gives the pressed key, or "" if it is typed into a box or held with a modifier. @param {KeyboardEvent} event */
export function shortcutKey(event) {
  const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement;
  return isTaken ? "" : event.key;
}

/** @param {string} className @param {HTMLElement[]} links */
export function linkList(className, links) {
  makeArrowKeyGroup(links);
  return element("ol", `links ${className}`, links.map((link) => element("li", "", link)));
}

/**
 * Makes a group of items a single tab stop. The arrow keys move from item to item.
 * @param {HTMLElement[]} items
 * @param {number} columns how many items the up and down arrows move by
 * @returns {(item: HTMLElement | undefined) => void} makes an item the tab stop
 */
export function makeArrowKeyGroup(items, columns = 1) {
  let stop = items[0];
  /** @param {HTMLElement | undefined} item */
  const setTabStop = (item) => {
    if (!item) return;
    stop.tabIndex = -1;
    stop = item;
    stop.tabIndex = 0;
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const shown = items.filter((item) => !item.closest("[hidden]"));
    const here = shown.indexOf(stop);
    /** @type {Record<string, number>} */
    const places = {
      ArrowLeft: here - 1, ArrowRight: here + 1, ArrowUp: here - columns, ArrowDown: here + columns,
      Home: 0, End: shown.length - 1,
    };
    if (!Object.hasOwn(places, shortcutKey(event))) return;
    event.preventDefault();
    shown[places[event.key]]?.focus();
  };
  for (const item of items) {
    item.tabIndex = item === stop ? 0 : -1;
    item.addEventListener("focus", () => setTabStop(item));
    item.addEventListener("keydown", onKey);
  }
  return setTabStop;
}
