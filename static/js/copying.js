// Buttons that copy. navigator.clipboard is missing on plain HTTP, so they select and copy.

import { make, on } from "./page.js";

function copy(button, field) {
  const words = button.textContent;
  field.select();
  if (!document.execCommand("copy") || words === "Copied") return;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = words), 2000);
}

on("click", "[data-copy]", (button) => copy(button, document.getElementById(button.dataset.copy)));

on("click", "[data-copy-text]", (button) => {
  const field = make("textarea", { className: "visually-hidden", readOnly: true, value: button.dataset.copyText });
  button.after(field);
  copy(button, field);
  field.remove();
  button.focus();
});
