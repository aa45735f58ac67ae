// The box in the top bar. The server finds pages, tables and rules; a command is any control with `data-command`.

import { isOpen, uncover } from "./drawers.js";
import { UNREACHABLE, headers, make, on, setting, TEXT_FIELD } from "./page.js";
import { showTab } from "./tabs.js";

const PAUSE_MS = 120;
const MOST_COMMANDS = 5;

const [form, box, found, commands, others, count] = ["find-form", "find-box", "found", "found-commands", "found-others", "found-count"].map(
  (id) => document.getElementById(id),
);
const results = () => [...found.querySelectorAll("[data-result]")];
const wordsIn = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

let timer = null;
let request = null;

function run(control) {
  box.value = "";
  if (!control.matches("a")) uncover(control);
  control.focus();
  if (!control.matches("input, [aria-expanded=true]")) control.click();
}

function listCommands() {
  const typed = wordsIn(box.value);
  const matches = ({ dataset }) => typed.every((term) => wordsIn(dataset.command).some((word) => word.startsWith(term)));
  const controls = typed.length ? [...document.querySelectorAll("[data-command]")].filter(matches) : [];
  const buttons = controls.slice(0, MOST_COMMANDS).map((control) => {
    const button = make("button", { type: "button", onclick: () => setTimeout(run, 0, control) }, control.dataset.command);
    button.dataset.result = "";
    return button;
  });
  commands.replaceChildren(...(buttons.length ? [make("p", { className: "label" }, "Commands"), ...buttons] : []));
}

async function search() {
  clearTimeout(timer);
  timer = null;
  const url = `${form.dataset.finds}?${new URLSearchParams({ q: box.value })}`;
  const own = (request = fetch(url, { headers: headers() }).then((response) => (response.ok ? response.text() : null)));
  const text = await own.catch(() => null);
  if (request !== own) return;
  if (text === null) others.replaceChildren(make("p", { className: "hint" }, UNREACHABLE));
  else await htmx.swap({ text, target: others, swap: "innerHTML", sourceElement: document.body });
  markFirst();
  count.textContent = box.value ? `${results().length} results. The down arrow goes to them.` : "";
}

// Enter takes the first result.
function markFirst() {
  results().forEach((result, index) => result.classList.toggle("first", !index && Boolean(box.value)));
}

function show(delay) {
  found.setAttribute("data-open", "");
  listCommands();
  markFirst();
  clearTimeout(timer);
  timer = setTimeout(search, delay);
}

box.addEventListener("focus", () => isOpen(found) || show(0));
box.addEventListener("input", () => show(PAUSE_MS));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!box.value.trim()) return;
  if (!commands.firstChild) await search();
  if (results()[0]) results()[0].click();
  else form.submit();
});
on("click", "#found a", () => setTimeout(() => (box.value = "")));

on("keydown", "#find", (find, event) => {
  if (event.key === "Escape") {
    box.focus();
    found.removeAttribute("data-open");
    box.value = "";
    return box.blur();
  }
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !isOpen(found)) return;
  event.preventDefault();
  const stops = [box, ...results()];
  stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
});

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches(`${TEXT_FIELD}, select`);
  if (event.key !== "/" || typing || event.metaKey || setting("shortcuts") === false) return;
  event.preventDefault();
  if (!box.getClientRects().length) showTab("more");
  box.focus();
});
