// The dock: keeps the odds true to the next roll, and shows them in place of the last result.

import { announce, memory, typedSince } from "./page.js";
import { controlsOf } from "./picks.js";

const rollers = [...document.querySelectorAll(".roller")];

function tend(roller) {
  const odds = roller.querySelector(".odds-box");
  let asked = "";
  let outdated = false;
  let chosen = false; // whether anything has been chosen since the last roll

  function refresh() {
    const away = roller.matches("[data-away]");
    const fields = new URLSearchParams(new FormData(roller));
    const picked = controlsOf(roller, "[data-pick]").length;
    const turnedTo = document.querySelector(`.latest:last-of-type:not([data-of="${roller.dataset.game}"])`);
    const composing = chosen || picked || turnedTo || fields.get("question") || fields.get("request");
    roller.toggleAttribute("data-composing", Boolean(composing) && !away);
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

// Neither another game's roller nor a phone that reloads the tab may make a secret roll public.
function shareVisibility(visibility) {
  memory.set("visibility", visibility);
  for (const roller of rollers) roller.elements.visibility.value = visibility;
}

if (memory.get("visibility")) shareVisibility(memory.get("visibility"));
for (const roller of rollers) {
  roller.elements.visibility.addEventListener("change", ({ target }) => shareVisibility(target.value));
  tend(roller);
}
