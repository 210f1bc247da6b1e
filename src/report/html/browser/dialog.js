// The dialog shows one view at a time: a cell, a cause or a finding. The page's address names that view.

import { copyLinkButton } from "./controls.js";
import { element } from "./dom.js";

/** @typedef {{ link: string, title: string, isFailure: boolean, draw: () => Node[] }} View */

/** Maps a link to its view, and to the views that Previous and Next go through. @type {Map<string, { view: View, siblings: View[] }>} */
const views = new Map();
const dialog = element("dialog", "");
let shownLink = "";

/** @param {View[]} siblings */
export function addViews(siblings) {
  for (const view of siblings) views.set(view.link, { view, siblings });
}

/** Shows the view with this link, or closes the dialog if there is none. @param {string} link */
export function showView(link) {
  const found = views.get(link);
  if (!found) {
    dialog.close();
    return false;
  }
  const { view, siblings } = found;
  const here = siblings.indexOf(view);
  // Only the content scrolls, so nothing that has the focus can end up under the header.
  const content = element("div", { className: "dialog-content", tabIndex: -1 }, view.draw());
  const close = element("button", { onclick: () => dialog.close() }, "Close");
  dialog.ariaLabel = view.title;
  dialog.replaceChildren(
    element("div", "dialog-head", element("h2", "", view.title),
      stepButton("Previous", "k", siblings.slice(0, here).findLast((other) => other.isFailure)),
      stepButton("Next", "j", siblings.slice(here + 1).find((other) => other.isFailure)),
      copyLinkButton(link), close),
    content);
  shownLink = link;
  if (!dialog.open) dialog.showModal();
  content.focus();
  return true;
}

/** @param {string} label @param {string} key @param {View | undefined} view */
function stepButton(label, key, view) {
  const onclick = () => location.replace(`#${view?.link}`);
  return element("button", { disabled: !view, name: key, title: `${label} failure (${key})`, onclick }, label);
}

/** Presses the dialog's button that has this shortcut. @param {string} key @returns {boolean} whether the dialog is open */
export function pressInDialog(key) {
  if (!dialog.open) return false;
  [...dialog.querySelectorAll("button")].find((button) => key && button.name === key)?.click();
  return true;
}

let wasPressedOutside = false;
// Selecting text from inside the dialog to outside it also fires a click, which must not close it.
dialog.addEventListener("pointerdown", ({ target }) => (wasPressedOutside = target === dialog));
dialog.addEventListener("click", ({ target }) => target === dialog && wasPressedOutside && dialog.close());
dialog.addEventListener("close", () => {
  // If the reader has followed another link, the address and the focus are already right.
  if (dialog.open || location.hash !== `#${shownLink}`) return;
  const opener = document.getElementById(shownLink);
  history.replaceState(null, "", `#${opener?.closest(".entry")?.id ?? ""}`);
  opener?.focus();
});
document.body.append(dialog);
