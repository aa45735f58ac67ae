// The dock: keeps the odds true to the next roll, and shows them in place of the last result.

import { announce, memory, typedSince } from "./page.js";
import { controlsOf } from "./picks.js";

const roller = document.getElementById("roller");
const odds = document.getElementById("odds");

let asked = "";
let chosen = false; // whether anything has been chosen since the last roll

function refresh({ force = false } = {}) {
  const fields = new URLSearchParams(new FormData(roller));
  const picked = controlsOf(roller, "[data-pick]").length;
  const composing = chosen || picked || fields.get("question") || fields.get("request");
  roller.toggleAttribute("data-composing", Boolean(composing));
  fields.delete("question");
  fields.delete("visibility");
  if (force || (asked && asked !== String(fields))) announce("repick", odds);
  asked = String(fields);
}

if (roller) {
  roller.addEventListener("table:picked", refresh);
  document.addEventListener("input", ({ target }) => {
    if (target.form !== roller) return;
    chosen ||= target.type === "radio" || target.matches("[data-once]");
    refresh();
  });
  // What the sheet holds can change the odds, and can make an old refusal untrue.
  document.addEventListener("table:painted", ({ detail: regions }) => {
    refresh({ force: regions.includes("sheet") });
  });
  roller.addEventListener("table:done", ({ detail: sent }) => {
    // A request brings its own question, so one that was typed beforehand has not been used.
    const used = controlsOf(roller, sent.has("request") ? "select[data-once]" : "[data-once], #question");
    for (const field of used) field.value = typedSince(field, sent);
    chosen = false;
    refresh();
  });
  odds.addEventListener("table:answered", () => odds.removeAttribute("data-stale"));
  odds.addEventListener("table:unanswered", () => {
    odds.setAttribute("data-stale", "");
    document.getElementById("throw").textContent = "Roll";
  });
  // A phone may reload a tab by itself, which must not make the next secret roll public.
  const { visibility } = roller.elements;
  visibility.value = memory.get("visibility") ?? visibility.value;
  visibility.addEventListener("change", () => memory.set("visibility", visibility.value));
  refresh();
}
