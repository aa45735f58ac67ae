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
