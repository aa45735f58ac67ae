// Rolls the dice and the random tables in a text.

import { headers, on, toast } from "./page.js";

const campaignUrl = () => document.body.dataset.table.split("?")[0];

// These buttons have no htmx attributes, since htmx ignores whatever is within users' Markdown.
function post(source, url, values = {}) {
  htmx.ajax("POST", url, { source, values, swap: "none" });
}

on("click", "[data-roll-table]", (button) => post(button, button.dataset.rollTable));
on("click", "[data-tell]", (button) => post(button, button.dataset.tell));
on("click", ".text-dice", (button) => {
  const { notation, visibility } = button.dataset;
  const character = document.querySelector("#talk [name=character]")?.value ?? "";
  post(button, `${campaignUrl()}rolls/new/`, { notation, visibility, ...(character && { character }) });
});

function showRow(bar, html) {
  bar.querySelector(".rolled").innerHTML = html;
  const lit = bar.querySelector("[data-rows]").dataset.rows.split(" ");
  const rows = bar.nextElementSibling.querySelectorAll(":scope > tbody > tr, :scope > li");
  rows.forEach((row, position) => row.classList.toggle("lit", lit.includes(String(position))));
}

// The log may be on another page or under a drawer, so the total is repeated in a toast.
async function showTotal(notation, number) {
  const response = await fetch(`${campaignUrl()}log/?before=${number + 1}`, { headers: headers() }).catch(() => null);
  const log = new DOMParser().parseFromString(response?.ok ? await response.text() : "", "text/html");
  const gist = log.getElementById(`entry-${number}`)?.dataset.gist;
  toast(gist ? `${notation} · ${gist}` : "The roll is in the log.", { good: true });
}

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const { sourceElement: button, response } = ctx;
  if (!response || response.status >= 300) return;
  if (button.matches("[data-roll-table]") && ctx.text) showRow(button.parentElement, ctx.text);
  if (button.matches("[data-tell]")) Object.assign(button, { disabled: true, textContent: "Told" });
  if (button.matches(".text-dice")) showTotal(button.dataset.notation, Number(response.headers.get("Entry")));
});
