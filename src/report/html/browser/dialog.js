// The dialog in which a cell of a matrix or a finding of a hunt opens. The address says which.

import { copyLinkButton } from "./controls.js";
import { element } from "./dom.js";

/** @typedef {{ link: string, title: string, isFailure: boolean, draw: () => Node[] }} View */

/** Each view by its link, with those that it can step to. @type {Map<string, { view: View, siblings: View[] }>} */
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
  const title = element("h2", { tabIndex: -1 }, view.title);
  const close = element("button", { onclick: () => dialog.close() }, "Close");
  dialog.ariaLabel = view.title;
  dialog.replaceChildren(element("div", "",
    element("div", "dialog-head", title,
      stepButton("Previous", "k", siblings.slice(0, here).findLast((other) => other.isFailure)),
      stepButton("Next", "j", siblings.slice(here + 1).find((other) => other.isFailure)),
      copyLinkButton(link), close),
    view.draw()));
  shownLink = link;
  if (!dialog.open) dialog.showModal();
  title.focus();
  dialog.scrollTop = 0;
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
// A selection that starts inside and ends outside is also a click on the dialog itself.
dialog.addEventListener("pointerdown", ({ target }) => (wasPressedOutside = target === dialog));
dialog.addEventListener("click", ({ target }) => target === dialog && wasPressedOutside && dialog.close());
dialog.addEventListener("close", () => {
  // Otherwise the reader has gone on to another link, which has the focus.
  if (dialog.open || location.hash !== `#${shownLink}`) return;
  const opener = document.getElementById(shownLink);
  history.replaceState(null, "", `#${opener?.closest(".entry")?.id ?? ""}`);
  opener?.focus();
});
document.body.append(dialog);
