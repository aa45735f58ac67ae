// Offers to keep on stage the NPCs whom the GM kept when the last scene ended.

import { memory, on } from "./page.js";

// A default has no effect on a box that the GM has changed by hand.
function offer() {
  for (const box of document.querySelectorAll(".staying input")) {
    box.defaultChecked = memory.get("staying")?.includes(box.value);
  }
}

on("table:done", "form:has(.staying)", (form, { detail: sent }) => {
  memory.set("staying", sent.getAll("stay"));
  offer();
});
document.addEventListener("table:fetched", offer);
