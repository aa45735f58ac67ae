// Trims the log, loads earlier pages, formats its times, and announces new entries while it is hidden.

import { isOnShow } from "./focus.js";
import { UNREACHABLE, headers, make, on, toast } from "./page.js";

const TICKER_MS = 4000;
const HUSH_MS = 1000;
const DOCK_SHOWS_IT = "[data-tab=sheet]:not(:has(.prompt:not([data-away]))) #sheet:not([data-open])";

const log = document.getElementById("log");
const earlier = document.getElementById("earlier");
const ticker = document.getElementById("ticker");
const herald = document.getElementById("herald");
const page = Number(log?.dataset.page);
// The same formats as the server uses on other pages: 21:05, and 3 Oct.
const clock = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat("en-GB", { month: "short", day: "numeric" });

let longest = 3 * page;
let restarted = false;
let tickerTimer = null;
let whispering = false; // whether the ticker holds a whisper, which other news leaves alone

function setPartial(partial) {
  log.toggleAttribute("data-partial", partial);
  earlier.hidden = !partial;
}

function tidy() {
  if (restarted) setPartial(log.children.length >= page);
  restarted = false;
  while (log.children.length > longest) {
    log.lastElementChild.remove();
    setPartial(true);
  }
  // Add this seat to links: an entry is rendered once for many seats, and a browser may also hold the GM's seat.
  for (const link of log.querySelectorAll("a[href]")) {
    const query = new URLSearchParams(link.search);
    query.set("seat", document.body.dataset.seat);
    link.search = query;
  }
  const today = new Date().toDateString();
  for (const time of log.querySelectorAll("time")) {
    const at = new Date(time.dateTime);
    const text = (at.toDateString() === today ? clock : calendar).format(at);
    if (time.textContent !== text) time.textContent = text;
  }
}

// Keeps a screen reader from reading out a page of old entries.
function hush() {
  log.setAttribute("aria-live", "off");
  setTimeout(() => log.removeAttribute("aria-live"), HUSH_MS);
}

function restart() {
  hush();
  log.replaceChildren();
  setPartial(false);
  restarted = true;
}

async function showEarlier() {
  const last = log.lastElementChild;
  const url = `${earlier.dataset.url}?before=${-last.dataset.order}`;
  const response = await fetch(url, { headers: headers() }).catch(() => null);
  if (!response?.ok) return toast(UNREACHABLE);
  const html = await response.text();
  if (last !== log.lastElementChild) return;
  const shown = log.children.length;
  hush();
  log.insertAdjacentHTML("beforeend", html);
  htmx.process(log);
  setPartial(log.children.length - shown >= page);
  longest += page;
  tidy();
}

function withoutDice(line) {
  return [...line.childNodes].filter((node) => node.nodeName !== "svg").map((node) => node.textContent).join("").trim();
}

function clearTicker() {
  ticker.replaceChildren();
  whispering = false;
}

on("table:added", "#log > article:first-child", (entry) => {
  const gist = entry.dataset.gist ?? [...entry.querySelectorAll(".told > p")].map(withoutDice).join(" · ");
  // The log is a live region, so a separate announcement is needed only while a phone shows another tab.
  if (!isOnShow(log) && !restarted) {
    const line = herald.appendChild(make("p", {}, gist));
    setTimeout(() => line.remove(), TICKER_MS);
  }
  const inDock = document.querySelector(`#latest-${-entry.dataset.order} .shown`);
  if (!ticker || (inDock && document.querySelector(DOCK_SHOWS_IT))) return;
  const whisper = entry.matches(".whisper");
  if (whispering && !whisper) return;
  whispering = whisper;
  ticker.textContent = gist;
  clearTimeout(tickerTimer);
  tickerTimer = setTimeout(clearTicker, whisper ? 2 * TICKER_MS : TICKER_MS);
});

export function tendLog() {
  if (!log) return;
  document.addEventListener("table:painted", tidy);
  document.addEventListener("table:restart", restart);
  earlier.addEventListener("click", showEarlier);
  setPartial(!earlier.hidden);
  tidy();
}
