// The GM's keyboard shortcuts, read from the list on the dashboard. A key only opens or focuses; it never acts.

import { openerOf, shut } from "./controls.js";
import { isOnShow, restOn } from "./focus.js";
import { setting, toast } from "./page.js";

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select";

const list = document.getElementById("shortcuts");
const enabled = document.getElementById("shortcuts-on");

let reached = null; // the control that a key went to, while it has the focus
document.addEventListener("focusout", () => (reached = null));

enabled.checked = setting("shortcuts") ?? true;
enabled.addEventListener("change", () => setting("shortcuts", enabled.checked));

function keyOf(event) {
  const altGraph = event.getModifierState("AltGraph");
  if (event.metaKey || ((event.ctrlKey || event.altKey) && !altGraph)) return null;
  // On a layout without Latin letters, use the key's physical position.
  return (/^[^\0-\u024f]$/.test(event.key) ? event.code.replace("Key", "") : event.key).toLowerCase();
}

/** Opens every container that hides the target, outermost first. */
function uncover(target) {
  const around = [];
  for (let at = target.parentElement; at; at = at.parentElement) around.unshift(at);
  for (const part of around.filter((each) => each.id && !each.matches("[data-open]"))) {
    if (!isOnShow(target)) openerOf(part)?.click();
  }
}

function enter(opener) {
  const drawer = document.getElementById(opener.getAttribute("aria-controls"));
  if (!drawer.matches("[data-open]")) opener.click();
  const field = [...drawer.querySelectorAll("input[placeholder]")].find(isOnShow);
  if (field) field.focus();
  else restOn(drawer);
  drawer.scrollIntoView({ block: "nearest" });
}

function follow({ goes, or, none }) {
  const found = [goes, or].map((selector) => (selector ? [...document.querySelectorAll(selector)] : []));
  const targets = found.find((each) => each.length);
  if (!targets) return toast(none, { good: true });
  // The same key again goes on to the next.
  const target = targets[(targets.indexOf(document.activeElement) + 1) % targets.length];
  uncover(target);
  target.focus();
  reached = target;
  if (target.matches("[aria-controls]") && targets.length === 1) enter(target);
  else if (target.matches("a")) target.click();
}

// A drawer shuts itself when the focus is in it.
function escape(from) {
  if (from.closest(".drawer")) return;
  if (from.matches(TYPING)) return restOn(from.closest("form, section"));
  for (const drawer of document.querySelectorAll(":is([data-shuts], #shortcuts)[data-open]")) shut(drawer);
}

document.addEventListener("keydown", (event) => {
  if (!event.key || event.isComposing || event.repeat || event.target.closest("#real")) return;
  if (event.key === "Escape") return escape(event.target);
  if (!enabled.checked || event.target.matches(TYPING)) return;
  const key = keyOf(event);
  // Ignore the space bar here, or text meant for a field, such as "you ", would press Undo.
  if (key === " " && event.target === reached) return event.preventDefault();
  const row = [...list.querySelectorAll("[data-goes]")].find((each) => each.querySelector("kbd").textContent.toLowerCase() === key);
  if (!row) return;
  event.preventDefault();
  if (key === "?" && list.matches("[data-open]")) shut(list);
  else follow(row.dataset);
});

// Firefox clicks a button on the space bar's keyup, even if its keydown was prevented.
document.addEventListener("keyup", (event) => {
  if (event.key === " " && event.target === reached && !reached.matches(TYPING)) event.preventDefault();
});
