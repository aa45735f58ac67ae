// Drawers, the Edit toggle, tabs, and the buttons that copy or fill a field.

import { on } from "./page.js";

const openerOf = (target) => document.querySelector(`[aria-controls="${target.id}"]`);

function setOpen(target, open) {
  target.toggleAttribute("data-open", open);
  openerOf(target)?.setAttribute("aria-expanded", open);
}

export function shut(drawer) {
  const hadFocus = drawer.contains(document.activeElement);
  setOpen(drawer, false);
  if (hadFocus) openerOf(drawer)?.focus();
}

function showTab(name) {
  document.body.dataset.tab = name;
  for (const tab of document.querySelectorAll(".tabs button")) {
    tab.setAttribute("aria-current", tab.dataset.tab === name);
  }
}

on("click", "button[aria-controls]", (opener) => {
  const target = document.getElementById(opener.getAttribute("aria-controls"));
  const open = !target.hasAttribute("data-open");
  if (target.matches("[data-shuts]")) {
    for (const other of target.closest("[data-drawers]").querySelectorAll("[data-shuts]")) {
      setOpen(other, false);
    }
  }
  setOpen(target, open);
  if (!open) return;
  if (target.id === "sheet") showTab("sheet");
  if (target.matches(".drawer")) target.scrollIntoView({ block: "nearest" });
  if (target.matches("[data-types]")) target.querySelector("input").focus();
});

on("table:done", "[data-shuts]", (drawer, event) => {
  if (!event.target.matches("[data-repeats]")) shut(drawer);
});
on("keydown", ".drawer", (drawer, event) => event.key === "Escape" && shut(drawer));

on("click", ".tabs button", (tab) => {
  showTab(tab.dataset.tab);
  document.querySelector("main").scrollTop = 0;
});

on("click", "[data-copy]", (button) => {
  // navigator.clipboard is missing on plain HTTP.
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = "Copied";
  button.addEventListener("blur", () => (button.textContent = "Copy"), { once: true });
});

on("click", "[data-fill]", (example) => {
  document.getElementById(example.dataset.fill).value = example.textContent;
});

// The request form opens for one character from their card, and otherwise for all who are there.
on("click", "[data-ask]", ({ dataset }) => {
  const form = document.getElementById("ask");
  for (const box of form.querySelectorAll("[name=characters]")) {
    box.checked = dataset.ask ? box.value === dataset.ask : box.defaultChecked;
  }
  if (!dataset.ask) return;
  setOpen(form, true);
  form.querySelector("[name=question]").focus();
});

// Rows of radio buttons that share their values: a value that is taken twice changes places.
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

// A panel that needs the player, such as an aftermath, comes to the front once.
const shown = new WeakSet();
document.addEventListener("table:painted", () => {
  const panel = document.querySelector("[data-takes-over]");
  if (!panel || shown.has(panel) || document.activeElement.matches("input, textarea")) return;
  shown.add(panel);
  showTab("sheet");
  panel.scrollIntoView({ block: "start" });
});
