// The dock: keeps the next roll's odds and factors up to date, and shows them in place of the last result.

import { choicesOf, clearChoices, resetSent } from "./choices.js";
import { announce, memory, typedSince } from "./page.js";

const rollers = [...document.querySelectorAll(".roller")];

function lastRoll() {
  const latest = document.querySelector(".latest:last-of-type");
  return latest && { number: Number(latest.id.replace("latest-", "")), game: latest.dataset.of };
}

let turnedAwayFrom = null; // the roll that was on show when the player last chose a game's tab
document.addEventListener("click", ({ target }) => {
  if (target.closest(".switcher")) turnedAwayFrom = lastRoll()?.number;
}, { capture: true });

// Every other game's roller has a button for the main game's roll, and so lists that roll's choices too.
function listMainChoices() {
  const [main] = rollers;
  const fields = new FormData(main);
  const asked = fields.has("request");
  const parts = main.querySelectorAll(asked || choicesOf(main).length ? ".next :is(b, li), [data-chip]" : "[data-chip]");
  const words = [asked ? "the GM's request" : fields.get("question"), ...[...parts].map((part) => part.textContent)];
  const text = words.filter(Boolean).join(" · ");
  for (const line of document.querySelectorAll("[data-main-choices]")) {
    line.textContent = text && `${line.dataset.mainChoices}: ${text}`;
  }
}

function tend(roller) {
  const odds = roller.querySelector(".odds-box");
  const clear = roller.querySelector(".clear");
  let asked = "";
  let outdated = false;

  function refresh() {
    const away = roller.matches("[data-away]");
    const fields = new URLSearchParams(new FormData(roller));
    const chosen = choicesOf(roller).length > 0;
    const latest = lastRoll();
    // A request that was already waiting doesn't replace the previous request's result in the dock.
    const newlyAsked = parseInt(fields.get("request")) > (latest?.number ?? 0);
    const elsewhere = latest && latest.number === turnedAwayFrom && latest.game !== roller.dataset.game;
    if (away || !(elsewhere || chosen || newlyAsked || fields.get("question"))) delete roller.dataset.composing;
    else roller.dataset.composing = elsewhere ? "elsewhere" : "";
    clear.hidden = !chosen;
    listMainChoices();
    const onShow = !away || (roller === rollers[0] && (chosen || fields.has("request")));
    fields.delete("question");
    fields.delete("visibility");
    outdated ||= Boolean(asked) && asked !== String(fields);
    asked = String(fields);
    if (!outdated || !onShow) return;
    outdated = false;
    announce("repick", odds);
  }

  roller.addEventListener("table:picked", refresh);
  document.addEventListener("table:switched", refresh);
  document.addEventListener("input", ({ target }) => target.form === roller && refresh());
  clear.addEventListener("click", () => {
    clearChoices(roller);
    announce("table:picked", roller);
  });
  // A change to the sheet can change the odds, and can make an old error obsolete.
  document.addEventListener("table:painted", ({ detail: regions }) => {
    outdated ||= regions.includes("sheet");
    refresh();
  });
  roller.addEventListener("table:done", ({ detail: sent }) => {
    resetSent(roller, sent);
    // A request brings its own question, so one that was typed beforehand has not been used.
    const { question } = roller.elements;
    if (!sent.has("request")) question.value = typedSince(question, sent);
    refresh();
  });
  odds.addEventListener("table:answered", () => {
    odds.removeAttribute("data-stale");
    listMainChoices();
  });
  odds.addEventListener("table:unanswered", () => {
    odds.setAttribute("data-stale", "");
    for (const part of roller.querySelectorAll(".dice-words, .next")) part.replaceChildren();
    listMainChoices();
  });
  refresh();
}

// All rollers and the tray share one visibility, which survives a reload, so a secret roll never turns public.
const choices = [...document.querySelectorAll(":is(.roller, #tray) [name=visibility]")];

function shareVisibility(visibility) {
  memory.set("visibility", visibility);
  for (const choice of choices) choice.value = visibility;
}

if (memory.get("visibility")) shareVisibility(memory.get("visibility"));
for (const choice of choices) choice.addEventListener("change", () => shareVisibility(choice.value));
rollers.forEach(tend);
