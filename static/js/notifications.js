// Draws attention to new content, wherever on the page the reader is.

import { shut } from "./drawers.js";
import { showGame } from "./games.js";
import { announce, on, TEXT_FIELD } from "./page.js";
import { markTab, showTab } from "./tabs.js";

const typing = () => document.activeElement.matches(TEXT_FIELD);

// A page that has just been shown marks its tab.
const pages = () => document.getElementById("notebook")?.dataset.shown.split(" ") ?? [];
let known = pages();
document.addEventListener("table:painted", () => {
  const [newest] = pages();
  // A page also comes first when the one before it is taken back.
  const fresh = newest && newest !== known[0] && (!known.includes(newest) || pages().includes(known[0]));
  known = pages();
  if (fresh) markTab("notebook");
});

on("table:added", "#log > .whisper:first-child", () => markTab("log"));

const rulings = () => Number(document.querySelector("#inbox [data-count]")?.dataset.count ?? 0);
let waiting = 0;
document.addEventListener("table:painted", () => {
  if (rulings() > waiting) markTab("party");
  waiting = rulings();
});

// A panel that needs the player, such as an aftermath, comes to the front once.
const shown = new WeakSet();
document.addEventListener("table:painted", () => {
  const panels = [...document.querySelectorAll("[data-takes-over]")].filter((each) => !shown.has(each));
  const [panel] = panels;
  if (!panel || typing()) return;
  for (const each of panels) shown.add(each);
  showTab("sheet");
  showGame(panel.closest("[data-game]")?.dataset.game);
  panel.scrollIntoView({ block: "start" });
  announce("table:jumped");
});

// A long form that failed validation scrolls to its first error.
const fault = document.querySelector("form :is(.alert-danger, .is-invalid, .problem:not(:empty))");
if (fault) {
  document.querySelector("[autofocus]")?.removeAttribute("autofocus");
  fault.scrollIntoView({ block: "center" });
  fault.focus({ preventScroll: true });
}

// A combat's controls arrive at the top of the sheet, which the browser would keep out of sight.
const inCombat = () => Boolean(document.querySelector("#order .strip"));
let fighting = inCombat();
document.addEventListener("table:painted", () => {
  const begun = inCombat() && !fighting;
  fighting = inCombat();
  if (!begun || typing() || document.body.dataset.tab !== "sheet") return;
  for (const each of document.querySelectorAll(".player-page :is(main, .sheet-column)")) each.scrollTop = 0;
});

// A new result is read from its top, however far the last one was scrolled.
on("table:done", ".roller", () => document.getElementById("dock-news")?.scrollTo(0, 0));

// Close the character's creation dice after their first roll.
on("table:done", ".roller", () => document.querySelectorAll("#arrival").forEach(shut));
