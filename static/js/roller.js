// The dock: keeps the odds true to the next roll, and shows them in place of the last result.

import { announce, memory, typedSince } from "./page.js";
import { controlsOf } from "./picks.js";

const rollers = [...document.querySelectorAll(".roller")];

function lastRoll() {
  const latest = document.querySelector(".latest:last-of-type");
  return latest && { number: Number(latest.id.replace("latest-", "")), game: latest.dataset.of };
}

let turnedAwayFrom = null; // the roll that was on show when the player last chose a game's tab
document.addEventListener("click", ({ target }) => {
  if (target.closest(".switcher")) turnedAwayFrom = lastRoll()?.number;
}, { capture: true });

function tend(roller) {
  const odds = roller.querySelector(".odds-box");
  let asked = "";
  let outdated = false;
  let chosen = false; // whether anything has been chosen since the last roll

  function refresh() {
    const away = roller.matches("[data-away]");
    const fields = new URLSearchParams(new FormData(roller));
    const picked = controlsOf(roller, "[data-pick]").length;
    const latest = lastRoll();
    // A request that was already waiting doesn't push the answer to the one before it off the dock.
    const newlyAsked = parseInt(fields.get("request")) > (latest?.number ?? 0);
    const elsewhere = latest && latest.number === turnedAwayFrom && latest.game !== roller.dataset.game;
    if (away || !(elsewhere || chosen || picked || newlyAsked || fields.get("question"))) delete roller.dataset.composing;
    else roller.dataset.composing = elsewhere ? "elsewhere" : "";
    fields.delete("question");
    fields.delete("visibility");
    outdated ||= Boolean(asked) && asked !== String(fields);
    asked = String(fields);
    if (!outdated || away) return;
    outdated = false;
    announce("repick", odds);
  }

  roller.addEventListener("table:picked", refresh);
  document.addEventListener("table:switched", refresh);
  document.addEventListener("input", ({ target }) => {
    if (target.form !== roller) return;
    chosen ||= target.type === "radio" || target.matches("[data-once]");
    refresh();
  });
  // What the sheet holds can change the odds, and can make an old refusal untrue.
  document.addEventListener("table:painted", ({ detail: regions }) => {
    outdated ||= regions.includes("sheet");
    refresh();
  });
  roller.addEventListener("table:done", ({ detail: sent }) => {
    // A request brings its own question, so one that was typed beforehand has not been used.
    const used = sent.has("request") ? "select[data-once], [data-once=always]" : "[data-once], [name=question]";
    for (const field of controlsOf(roller, used)) field.value = typedSince(field, sent);
    chosen = false;
    refresh();
  });
  odds.addEventListener("table:answered", () => odds.removeAttribute("data-stale"));
  odds.addEventListener("table:unanswered", () => {
    odds.setAttribute("data-stale", "");
    roller.querySelector(".dice-words").replaceChildren();
  });
  refresh();
}

// Neither another roller, nor the tray, nor a phone that reloads the tab may make a secret roll public.
const choices = [...document.querySelectorAll(":is(.roller, #tray) [name=visibility]")];

function shareVisibility(visibility) {
  memory.set("visibility", visibility);
  for (const choice of choices) choice.value = visibility;
}

if (memory.get("visibility")) shareVisibility(memory.get("visibility"));
for (const choice of choices) choice.addEventListener("change", () => shareVisibility(choice.value));
rollers.forEach(tend);
