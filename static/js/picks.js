// Chips that are picked for a form. A chip's pick is the name under which its value is sent.

import { shut } from "./controls.js";
import { announce, complain, make, on } from "./page.js";

export const controlsOf = (form, selector) => [...form.elements].filter((each) => each.matches(selector));

function pick(chip, role) {
  if (role) chip.dataset.pick = role;
  else delete chip.dataset.pick;
  chip.setAttribute("aria-pressed", Boolean(role));
}

document.addEventListener("formdata", ({ target: form, formData }) => {
  for (const chip of controlsOf(form, "[data-pick]")) formData.append(chip.dataset.pick, chip.value);
});

// While it is pressed, a `data-first` button puts its role first on every chip that has that role.
const FIRST = "[data-first][aria-pressed=true]";
on("click", "[data-first]", (button) => button.setAttribute("aria-pressed", !button.matches(FIRST)));

function rolesOf(chip) {
  const first = controlsOf(chip.form, FIRST)[0]?.dataset.first;
  return chip.dataset.roles.split(" ").sort((one, other) => (other === first) - (one === first));
}

on("click", "[data-roles]", (chip) => {
  const roles = rolesOf(chip);
  const next = roles[roles.indexOf(chip.dataset.pick) + 1];
  for (const rival of controlsOf(chip.form, `[data-group="${chip.dataset.group}"]`)) pick(rival, null);
  pick(chip, next);
  const { form } = chip;
  if (!next && chip.matches("[data-copied]")) chip.remove();
  if (next && chip.matches(".targets > *")) shut(chip.parentElement);
  announce("table:picked", form);
});

// Each tap adds one more chip of its kind, and a tap on that chip takes it away again.
on("click", "[data-adds]", ({ dataset, value }) => {
  const list = document.getElementById(dataset.adds);
  const chip = list.appendChild(make("button", { type: "button", className: "chip", value }, dataset.words));
  chip.setAttribute("form", list.dataset.form);
  Object.assign(chip.dataset, { roles: list.dataset.typed, copied: "" });
  pick(chip, list.dataset.typed);
  announce("table:picked", chip.form);
});

on("click", "[data-typed-role]", (button, event) => {
  event.preventDefault();
  const row = button.closest("[data-typing]");
  const field = row.querySelector("input");
  const words = field.value.trim();
  if (!words) return complain(button, "Type what bears on the roll first.");
  if (words.length > 80) return complain(button, `Keep this to 80 characters; it has ${words.length}.`);
  const list = document.getElementById(row.dataset.typing);
  const value = `typed:${words}`;
  const chip =
    [...list.children].find((each) => each.value === value) ??
    list.appendChild(make("button", { type: "button", className: "chip", value }, words));
  chip.setAttribute("form", list.dataset.form);
  chip.dataset.roles = list.dataset.typed;
  pick(chip, button.dataset.typedRole);
  field.value = "";
  if (row.matches("[data-shuts]")) shut(row);
  announce("table:picked", chip.form);
});

// Only what was sent is taken away: picking goes on during a request.
document.addEventListener(
  "table:done",
  ({ target: form, detail: sent }) => {
    if (!form.elements) return;
    for (const chip of controlsOf(form, "[data-pick]")) {
      if (sent.getAll(chip.dataset.pick).includes(chip.value)) pick(chip, null);
    }
    for (const button of controlsOf(form, FIRST)) button.setAttribute("aria-pressed", false);
    for (const chip of controlsOf(form, "[data-typed] > :not([data-pick])")) chip.remove();
  },
  { capture: true },
);

// A choice that means something else while a chip is picked keeps one value for each meaning.
const otherValue = new WeakMap();
function keepApart({ target: form }) {
  for (const select of form.elements ? controlsOf(form, "[data-apart-for]") : []) {
    const picked = document.getElementById(select.dataset.apartFor).matches("[data-pick]");
    const other = otherValue.get(select) ?? { picked: true, value: select.options[0].value };
    if (other.picked !== picked) continue;
    otherValue.set(select, { picked: !picked, value: select.value });
    select.value = other.value;
  }
}
for (const type of ["table:picked", "table:done"]) document.addEventListener(type, keepApart, { capture: true });
