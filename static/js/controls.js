// Drawers, the Edit toggle, tabs, and the buttons that fill or step a field.

import { showGame } from "./games.js";
import { UNREACHABLE, announce, make, on } from "./page.js";

export const openerOf = (target) => document.querySelector(`[aria-controls="${target.id}"]`);

function setOpen(target, open) {
  target.toggleAttribute("data-open", open);
  openerOf(target)?.setAttribute("aria-expanded", open);
}

export function shut(drawer) {
  const hadFocus = drawer.contains(document.activeElement);
  setOpen(drawer, false);
  if (hadFocus) openerOf(drawer)?.focus();
}

function shutRivals(drawer) {
  for (const other of drawer.closest("[data-drawers]").querySelectorAll("[data-shuts]")) setOpen(other, false);
}

function showTab(name) {
  if (!document.querySelector(".tabs")) return;
  document.querySelector(`.tabs [data-tab=${name}]`).removeAttribute("data-news");
  document.body.dataset.tab = name;
  for (const tab of document.querySelectorAll(".tabs button")) {
    tab.setAttribute("aria-current", tab.dataset.tab === name);
  }
}

on("click", "button[aria-controls]", (opener) => {
  const target = document.getElementById(opener.getAttribute("aria-controls"));
  const open = !target.hasAttribute("data-open");
  if (target.matches("[data-shuts]")) shutRivals(target);
  setOpen(target, open);
  if (!open) return;
  if (target.matches("[data-asks]")) {
    target.replaceChildren(make("p", { className: "dim" }, "One moment…"));
    announce("refresh", target);
  }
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

// A handout that has just been shown marks its tab, or comes into view where there are no tabs.
const handouts = () => document.getElementById("handouts")?.dataset.handouts.split(" ") ?? [];
let known = handouts();
document.addEventListener("table:painted", () => {
  const fresh = handouts().find((id) => !known.includes(id) && (id === handouts()[0] || handouts().length > known.length));
  known = handouts();
  if (!fresh) return;
  document.getElementById(`handout-${fresh}`).scrollIntoView({ block: "nearest" });
  if (document.body.dataset.tab !== "handouts") document.querySelector(".tabs [data-tab=handouts]")?.setAttribute("data-news", "");
});

on("click", "[data-fill]", (example) => {
  document.getElementById(example.dataset.fill).value = example.textContent;
});

// A drawer of the GM's opens for one character from their card, and otherwise for all who are there.
on("click", "[data-opens]", ({ dataset }) => {
  const drawer = document.getElementById(dataset.opens);
  for (const box of drawer.querySelectorAll("[name=characters]")) {
    box.checked = dataset.for ? box.value === dataset.for : box.defaultChecked;
  }
  if (!("for" in dataset)) return; // its own opener opens it
  shutRivals(drawer);
  setOpen(drawer, true);
  drawer.scrollIntoView({ block: "nearest" });
  drawer.querySelector("form:not([data-away]) input[placeholder]").focus();
});

on("click", "[data-step]", (button) => {
  const field = button.parentElement.querySelector("input");
  const now = Number((field.value || field.placeholder).replace("−", "-")) || 0;
  field.value = Math.max(field.dataset.least, Math.min(field.dataset.most, now + Number(button.dataset.step)));
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

// A drawer that was fetched as it opened is fetched again when the figure on its opener changes.
const figures = new WeakMap();
on("click", "[hx-get][aria-controls]", (opener) => figures.set(opener, opener.textContent));
document.addEventListener("table:painted", () => {
  for (const opener of document.querySelectorAll("[hx-get][aria-expanded=true]")) {
    if (figures.get(opener) !== opener.textContent) announce("refresh", opener);
    figures.set(opener, opener.textContent);
  }
  for (const drawer of document.querySelectorAll("[data-asks][data-open]")) announce("refresh", drawer);
});
on("table:answered", "[data-asks]", (drawer) => {
  if (openerOf(drawer) === document.activeElement) drawer.scrollIntoView({ block: "nearest" });
});
on("table:unanswered", "[data-asks]", (drawer) => {
  drawer.replaceChildren(make("p", { className: "bad" }, `${UNREACHABLE} This fills in once it is back.`));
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
  const panel = [...document.querySelectorAll("[data-takes-over]")].find((each) => !shown.has(each));
  if (!panel || document.activeElement.matches("input, textarea")) return;
  shown.add(panel);
  showTab("sheet");
  showGame(panel.closest("[data-game]")?.dataset.game);
  panel.scrollIntoView({ block: "start" });
});

// A long form that was sent back opens at the first thing that is wrong with it.
const fault = document.querySelector("form :is(.alert-danger, .is-invalid, .problem:not(:empty))");
if (fault) {
  document.querySelector("[autofocus]")?.removeAttribute("autofocus");
  fault.scrollIntoView({ block: "center" });
  fault.focus({ preventScroll: true });
}
