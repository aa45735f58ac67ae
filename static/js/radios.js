// Radio buttons that follow other choices.

import { on } from "./page.js";
import { controlsOf } from "./picks.js";

// Rows of radio buttons that share their values: choosing a value that another row has swaps the two.
const held = new WeakMap();
on("click", "[data-one-each] input", (radio) => {
  const rows = radio.closest("[data-one-each]");
  const radios = [...rows.querySelectorAll("input")];
  const before = held.get(rows) ?? radios.filter((each) => each.defaultChecked);
  const given = before.find((each) => each.name === radio.name)?.value;
  const rival = before.find((each) => each.value === radio.value && each.name !== radio.name);
  for (const each of radios) if (each.name === rival?.name) each.checked = each.value === given;
  held.set(rows, radios.filter((each) => each.checked));
});

// A chip that makes sense only with one of some radio buttons checks the first, if none is checked.
on("click", "[data-needs] [data-roles]", (chip) => {
  const radios = chip.closest("[data-needs]").dataset.needs.split(" ").map((id) => document.getElementById(id));
  if (!radios.some((each) => each.checked)) radios[0].click();
});

// A field that makes sense only with one radio button checks it, and is emptied when another is checked.
on("input", "input[data-needs]", (field) => {
  if (field.value) document.getElementById(field.dataset.needs).checked = true;
});
on("input", "[type=radio]", ({ form }) => {
  for (const field of form ? controlsOf(form, "input[data-needs]") : []) {
    if (!document.getElementById(field.dataset.needs).checked) field.value = "";
  }
});
