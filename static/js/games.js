// With several games on, one is on show at a time: whatever belongs to another is put away.

import { announce, memory, on } from "./page.js";

const all = (selector) => [...document.querySelectorAll(selector)];

let shown = document.querySelector("form[data-game]")?.dataset.game;

export function showGame(game = shown) {
  const games = all("form[data-game]").map((form) => form.dataset.game);
  const before = shown;
  shown = games.includes(game) ? game : games[0];
  for (const part of all("[data-game]")) part.toggleAttribute("data-away", part.dataset.game !== shown);
  for (const tab of all(".switcher button")) tab.setAttribute("aria-pressed", tab.dataset.switch === shown);
  if (shown !== before) announce("table:switched");
}

on("click", "[data-switch]", (button) => showGame(button.dataset.switch));

// A request brings its game to the front once, so that answering it is one tap.
const seen = new Set();
function showRequest() {
  const fresh = all(".prompt").find((prompt) => !seen.has(prompt.id));
  const answering = document.querySelector(".prompt:not([data-away]) :checked");
  if (!fresh || document.activeElement.matches("input[placeholder], textarea")) return showGame();
  if (answering && seen.has(answering.closest(".prompt").id)) return showGame();
  seen.add(fresh.id);
  showGame(fresh.dataset.game);
}

// What is typed, picked and open comes back after the reload. Fields that save themselves see to that.
const OWNED = ["data-open", "data-pick", "aria-expanded", "aria-pressed"];

function reloadAsItStands() {
  const fields = all("input[id][placeholder]:not([data-place]), select[id]");
  const marked = all("[id]:is([data-open], [data-pick], [aria-expanded=true])");
  memory.set("page", {
    shown,
    focus: document.activeElement.id,
    values: fields.map(({ id, value }) => [id, value]),
    marks: marked.map((each) => [each.id, OWNED.map((name) => each.getAttribute(name))]),
  });
  location.reload();
}

function restore(page) {
  memory.set("page", null);
  for (const [id, value] of page.values) Object.assign(document.getElementById(id) ?? {}, { value });
  for (const [id, marks] of page.marks) {
    OWNED.forEach((name, index) => marks[index] !== null && document.getElementById(id)?.setAttribute(name, marks[index]));
  }
  showGame(page.shown);
  document.getElementById(page.focus)?.focus();
  // The rollers have yet to start, and then need the odds of these picks.
  setTimeout(() => announce("table:painted", document, ["sheet"]));
}

const invitation = () => document.getElementById("masthead")?.dataset.invitation;
const firstInvitation = invitation();

document.addEventListener("table:painted", () => {
  // Neither the dock nor the invitation is a region: each is drawn once, as things stood then.
  const [sheet, dock] = all("[data-rollers]");
  const redrawn = dock ? sheet.dataset.rollers !== dock.dataset.rollers : invitation() !== firstInvitation;
  if (redrawn) reloadAsItStands();
  else showRequest();
});
if (memory.get("page")) restore(memory.get("page"));
showRequest();
