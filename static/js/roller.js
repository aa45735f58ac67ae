// Picking factors for the next roll. A chip's pick is the name under which its value is sent.

import { shut } from "./controls.js";
import { announce, complain, make, memory, on, typedSince } from "./page.js";

const roller = document.getElementById("roller");
const controls = (selector) => [...roller.elements].filter((each) => each.matches(selector));

let asked = "";

function pick(chip, role) {
  if (role) chip.dataset.pick = role;
  else delete chip.dataset.pick;
  chip.setAttribute("aria-pressed", Boolean(role));
}

/** Ask for new odds if the roll has changed, and show them instead of the last result. */
function refresh() {
  const fields = new URLSearchParams(new FormData(roller));
  const composing = controls("[data-pick]").length || fields.get("question");
  roller.toggleAttribute("data-composing", Boolean(composing));
  fields.delete("question");
  fields.delete("visibility");
  if (asked && asked !== String(fields)) announce("repick", document.getElementById("odds"));
  asked = String(fields);
}

function addTyped(button, event) {
  event.preventDefault();
  const field = button.form.querySelector("input");
  const words = field.value.trim();
  if (!words) return complain(button, "Type what bears on the roll first.");
  if (words.length > 80) return complain(button, `Keep this to 80 characters; it has ${words.length}.`);
  const list = document.getElementById("typed");
  const value = `typed:${words}`;
  const chip =
    [...list.children].find((each) => each.value === value) ??
    list.appendChild(make("button", { type: "button", className: "chip", value }, words));
  chip.setAttribute("form", roller.id);
  chip.dataset.roles = list.dataset.typed;
  pick(chip, button.dataset.typedRole);
  button.form.reset();
  shut(button.form);
  refresh();
}

/** Take away what went into a roll, and leave whatever was picked or typed since. */
function clear({ detail: sent }) {
  for (const chip of controls("[data-pick]")) {
    if (sent.getAll(chip.dataset.pick).includes(chip.value)) pick(chip, null);
  }
  for (const field of controls("[data-once], #question")) field.value = typedSince(field, sent);
  for (const chip of controls("#typed > :not([data-pick])")) chip.remove();
  refresh();
}

if (roller) {
  roller.addEventListener("formdata", ({ formData }) => {
    for (const chip of controls("[data-pick]")) formData.append(chip.dataset.pick, chip.value);
  });
  on("click", "[data-roles]", (chip) => {
    const roles = chip.dataset.roles.split(" ");
    pick(chip, roles[roles.indexOf(chip.dataset.pick) + 1]);
    refresh();
  });
  on("click", "[data-typed-role]", addTyped);
  // A phone's "done" key only means that the question is finished.
  on("keydown", "#question", (field, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    document.getElementById("throw").focus();
  });
  roller.addEventListener("table:done", clear);
  for (const type of ["input", "table:painted"]) document.addEventListener(type, refresh);
  const odds = document.getElementById("odds");
  // What the sheet holds can change the odds, and can make an old refusal untrue.
  document.addEventListener("table:painted", ({ detail: regions }) => {
    if (regions.includes("sheet")) announce("repick", odds);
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
