// With several games on, one is on show at a time: whatever belongs to another is put away.

import { announce, on } from "./page.js";

export const all = (selector) => [...document.querySelectorAll(selector)];

export let shown = document.querySelector("form[data-game]")?.dataset.game;

export function showGame(game = shown) {
  const games = all("form[data-game]").map((form) => form.dataset.game);
  const before = shown;
  shown = games.includes(game) ? game : games[0];
  for (const part of all("[data-game]")) part.toggleAttribute("data-away", part.dataset.game !== shown);
  for (const tab of all(".switcher button")) tab.setAttribute("aria-pressed", tab.dataset.switch === shown);
  if (shown !== before) announce("table:switched");
}

on("click", "[data-switch]", (button) => showGame(button.dataset.switch));

// A request brings its game to the front once, so that answering it is one tap.
const seen = new Set();
function showRequest() {
  const fresh = all(".prompt").find((prompt) => !seen.has(prompt.id));
  const answering = document.querySelector(".prompt:not([data-away]) :checked");
  if (!fresh || document.activeElement.matches("input[placeholder], textarea")) return showGame();
  if (answering && seen.has(answering.closest(".prompt").id)) return showGame();
  seen.add(fresh.id);
  showGame(fresh.dataset.game);
}

document.addEventListener("table:painted", showRequest);
showRequest();
