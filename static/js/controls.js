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

export function showTab(name) {
  if (!document.querySelector(".tabs")) return;
  document.querySelector(`.tabs [data-tab=${name}]`).removeAttribute("data-news");
  document.body.dataset.tab = name;
  for (const tab of document.querySelectorAll(".tabs button")) {
    tab.setAttribute("aria-current", tab.dataset.tab === name);
  }
}

export function markTab(name) {
  if (document.body.dataset.tab !== name) document.querySelector(`.tabs [data-tab=${name}]`)?.setAttribute("data-news", "");
}

export const tabOf = (field) => field.closest("[data-in-tab]")?.dataset.inTab ?? "sheet";

/** Brings a self-saving field into view and focuses it, whichever tab, game, drawer or Edit mode it is in. */
export function reveal(field) {
  showTab(tabOf(field));
  showGame(field.closest("[data-game]")?.dataset.game);
  for (let part = field.parentElement; part; part = part.parentElement) {
    if (part.matches("details")) part.open = true;
    if (part.matches(".drawer, .editable, .whole") && !field.getClientRects().length) setOpen(part, true);
  }
  field.focus({ preventScroll: true });
  field.nextElementSibling.scrollIntoView({ block: "center" });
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

on("click", "[data-fill]", (example) => {
  const field = document.getElementById(example.dataset.fill);
  field.value = example.textContent;
  announce("input", field);
});

// A GM's drawer selects one character when opened from their card, and otherwise everybody who is present.
on("click", "[data-opens]", ({ dataset }) => {
  const drawer = document.getElementById(dataset.opens);
  // A button that only switches an open drawer to another game keeps the selection.
  if (dataset.for === "" && drawer.matches("[data-open]")) return;
  // A question that is still typed in keeps the people whom it was meant for.
  const drafted = !dataset.for && drawer.querySelector("[name=question]")?.value;
  for (const box of drafted ? [] : drawer.querySelectorAll("[name=characters]")) {
    box.checked = dataset.for ? box.value === dataset.for : box.defaultChecked;
  }
  if (!("for" in dataset)) return; // the drawer's own toggle opens it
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

// A lazily loaded drawer is fetched again when the number on its button changes.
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
