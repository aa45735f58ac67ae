// Opens the GM's spotlight until it is dismissed. The page under it is left as it is.

import { isOpen, refresh } from "./drawers.js";
import { on, setting, TEXT_FIELD } from "./page.js";

const { seat, campaign } = document.body.dataset;
const DISMISSED = `${seat}:spotlight`;
const spotlight = document.getElementById("spotlight");
const current = () => `${campaign}:${spotlight.dataset.number}`;

let dismissed = setting(DISMISSED);
let shown = null;
let focusBefore = null;

function close() {
  const hadFocus = spotlight.contains(document.activeElement);
  spotlight.removeAttribute("data-open");
  shown = null;
  if (hadFocus) focusBefore?.focus({ preventScroll: true });
}

function dismiss() {
  if (!isOpen(spotlight)) return;
  dismissed = setting(DISMISSED, current());
  close();
}

document.addEventListener("table:painted", async () => {
  if (spotlight.dataset.number === "0" || current() === dismissed) return close();
  if (current() === shown) return;
  shown = current();
  if (!spotlight.contains(document.activeElement)) focusBefore = document.activeElement;
  spotlight.setAttribute("data-open", "");
  await refresh(spotlight);
  if (!isOpen(spotlight) || !spotlight.firstElementChild) return;
  spotlight.firstElementChild.scrollTop = 0;
  // Taking the focus from a field would lose the rest of the word that is being typed.
  if (!document.activeElement.matches(TEXT_FIELD)) spotlight.focus();
});

on("click", "#spotlight-close, .tabs button, #edit", dismiss);
document.addEventListener("keydown", (event) => event.key === "Escape" && !event.target.closest("dialog, .menu") && dismiss());
