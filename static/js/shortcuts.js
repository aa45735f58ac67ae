// The GM's keyboard shortcuts, read from the list on the dashboard. A key only opens or focuses; it never acts.

import { drawerOf, open, shut, uncover } from "./drawers.js";
import { isOnShow, restOn } from "./focus.js";
import { setting, toast, TEXT_FIELD } from "./page.js";

const TYPING = `${TEXT_FIELD}, select`;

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

async function enter(opener, then) {
  const drawer = drawerOf(opener);
  if (!drawer.matches("[data-open]") && opener.matches("[data-opens]")) opener.click();
  await open(drawer);
  if (!holdsFocus(opener)) return; // the GM has gone on while the drawer loaded
  const control = then ? drawer.querySelector(then) : [...drawer.querySelectorAll("input[placeholder]")].find(isOnShow);
  if (control) control.focus();
  else restOn(drawer);
  reached = control;
  drawer.scrollIntoView({ block: "nearest" });
}

const holdsFocus = (target) => [target, target.matches("[aria-controls]") && drawerOf(target)].some((each) => each && each.contains(document.activeElement));

function follow({ goes, or, then, none }) {
  const found = [goes, or].map((selector) => (selector ? [...document.querySelectorAll(selector)] : []));
  const targets = found.find((each) => each.length);
  if (!targets) return toast(none, { good: true });
  // The same key again goes on to the next.
  const target = targets[(targets.findIndex(holdsFocus) + 1) % targets.length];
  uncover(target);
  target.closest("[data-folded]")?.removeAttribute("data-folded");
  target.focus();
  reached = target;
  if (target.matches("[aria-controls]")) enter(target, target.matches(".more") && then);
}

// A drawer shuts itself when the focus is in it.
function escape(from) {
  if (from.closest(".drawer, #find")) return;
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
