// The choices that a roller or an Ask form holds: its picked chips, and fields that differ from their defaults.

import { make, on, typedSince } from "./page.js";
import { clearPicks, controlsOf, wordsOf } from "./picks.js";

// These fields are always visible, and their form decides when to clear them.
const ON_SHOW = "[type=hidden], [name=visibility], [name=question], [name=request], [name=characters]";

const defaultOption = (select) => select.querySelector("[selected]") ?? select.options[0];

function isChanged(field) {
  if (field.type === "radio") return field.checked && !field.defaultChecked;
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  return field.value !== (field.options ? defaultOption(field).value : field.defaultValue);
}

const changedFields = (form) => controlsOf(form, `:is(input, select)[name]:not(${ON_SHOW})`).filter(isChanged);

export const choicesOf = (form) => [...controlsOf(form, "[data-pick]"), ...changedFields(form)];

function wasSent(field, sent) {
  const included = sent.getAll(field.name).includes(field.value);
  return field.type === "checkbox" ? included === field.checked : included;
}

function reset(field) {
  if (field.type === "radio") {
    for (const radio of controlsOf(field.form, `input[name="${field.name}"]`)) radio.checked = radio.defaultChecked;
  } else if (field.type === "checkbox") field.checked = field.defaultChecked;
  else field.value = field.options ? defaultOption(field).value : field.defaultValue;
}

/** Reset the fields that a request carried. One that was changed while it was under way is kept. */
export function resetSent(form, sent) {
  for (const field of changedFields(form)) {
    if (wasSent(field, sent)) reset(field);
    else if (field.matches("input[placeholder]:not([inputmode])")) field.value = typedSince(field, sent);
  }
}

export function clearChoices(form) {
  clearPicks(form);
  changedFields(form).forEach(reset);
}

function describe(choice) {
  if (choice.options) return choice.selectedOptions[0].text;
  if (choice.matches("button")) return wordsOf(choice);
  const label = choice.labels[0]?.textContent.trim() ?? choice.ariaLabel;
  return choice.matches("[type=radio], [type=checkbox]") ? label : `${label}: ${choice.value}`;
}

// An Ask form has no odds to fetch, so it lists its choices by their own labels.
function listChoices() {
  for (const list of document.querySelectorAll("[data-chosen]")) {
    const items = choicesOf(list.closest("form")).map((choice) => {
      const item = make("li", {}, describe(choice));
      if (choice.dataset.pick) item.dataset.pick = choice.dataset.pick;
      return item;
    });
    list.replaceChildren(...items);
  }
}
for (const type of ["input", "table:picked", "table:done"]) on(type, "#ask", listChoices);
document.addEventListener("table:painted", listChoices);
