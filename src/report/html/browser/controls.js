// What the reader presses and types into: copy buttons, filters, and groups that arrow keys move in.

import { element } from "./dom.js";

const COPIED_MS = 1500;
/** A command in a sentence: between backticks, or from a colon to the end of the line. */
const COMMAND = /(?<=`)rhaiform [^`\n]+(?=`)|(?<=: )rhaiform .+$/gm;

/** @param {string} text */
async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A CI server that serves the page without TLS gets no clipboard API.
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

/** Each command that `sentence` suggests, ready to copy. @param {string} sentence */
export function commandsIn(sentence) {
  return (sentence.match(COMMAND) ?? []).map(commandLine);
}

/**
 * @param {string} label
 * @param {(matches: (text: string) => boolean) => void} onChange gets a test for all the words typed
 */
export function filterBox(label, onChange) {
  const input = element("input", { type: "search", placeholder: label, ariaLabel: label });
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    onChange((text) => words.every((word) => text.toLowerCase().includes(word)));
  });
  return input;
}

/** The key that was pressed, unless it is being typed or is part of a shortcut. @param {KeyboardEvent} event */
export function plainKey(event) {
  const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement;
  return isTaken ? "" : event.key;
}

/** @param {string} className @param {HTMLElement[]} links */
export function linkList(className, links) {
  oneTabStop(links);
  return element("ol", `links ${className}`, links.map((link) => element("li", "", link)));
}

/**
 * Makes many items one tab stop, with the arrow keys to move among them.
 * @param {HTMLElement[]} items
 * @param {number} columns how many items the up and down arrows move by
 * @returns {(item: HTMLElement | undefined) => void} makes an item the tab stop
 */
export function oneTabStop(items, columns = 1) {
  let stop = items[0];
  /** @param {HTMLElement | undefined} item */
  const moveStop = (item) => {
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
    if (!Object.hasOwn(places, plainKey(event))) return;
    event.preventDefault();
    shown[places[event.key]]?.focus();
  };
  for (const item of items) {
    item.tabIndex = item === stop ? 0 : -1;
    item.addEventListener("focus", () => moveStop(item));
    item.addEventListener("keydown", onKey);
  }
  return moveStop;
}
