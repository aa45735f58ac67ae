// The event stream client: tracks the cursor, stays connected, and applies updates.
// It polls where a proxy holds streams back, and only checks now and then while the tab is hidden.

import { draftStatus } from "./drafts.js";
import { announce, closeButton, headers, make, memory, on } from "./page.js";

const SILENCE_MS = 25000; // the server pings every ten seconds
const OPENING_MS = 5000;
const BUFFERED_MS = 2500; // a stream starts with an update, so one that is silent for this long is being held back
const PROBE_MS = 60000;
const HIDDEN_MS = 3000;
const IDLE_MS = 15 * 60000; // after this long with no update, a hidden tab checks a fifth as often
const MOST_AT_ONCE = 8; // entries in one update that still count as live play
const RETRY_MS = [500, 1000, 2000, 3000];
const CROWDED_MS = 30000; // plus up to as much again in jitter, so that clients don't all return at once
const CROWDED = "This seat is open on too many screens, so this one is waiting its turn. Close some of the others.";
const NO_SEAT = "This browser no longer has a seat at this table: it has been signed out, the GM has removed the seat or given it a new link, or the campaign is gone.";

const body = document.body;
let source = null;
let timer = null;
let failures = 0;
let over = false;
let away = false; // whether updates may have been missed since the last one
let polling = memory.get("polling") ?? false;
let shown = ""; // the last update's digest; without it, the server answers at once with every region
let paintedAt = Date.now();

export let cursor = Number(body.dataset.cursor);
/** Whether the update that is being painted is a backlog, which gets no animation and one announcement. */
export let catchingUp = false;

export function follow() {
  document.addEventListener("visibilitychange", () => (document.hidden ? connect() : catchUp()));
  addEventListener("online", catchUp);
  addEventListener("offline", lost);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", (event) => event.persisted && catchUp());
  document.addEventListener("table:goodbye", (event) => goodbye(event.detail));
  // The notice is hidden and not removed, or the next connection would add it again.
  on("table:added", "#outdated", (notice) => notice.append(closeButton(() => (notice.hidden = true))));
  setInterval(probe, PROBE_MS);
  connect();
}

const open = (mode = "stream") => new EventSource(`${body.dataset.stream}&cursor=${cursor}&mode=${mode}&shown=${shown}`);

function catchUp() {
  away = true;
  shown = "";
  connect();
}

function setPolling(wanted) {
  polling = wanted;
  memory.set("polling", wanted);
  connect();
}

// Goes back to streaming if a stream gets through, since a slow moment looks the same as a proxy.
function probe() {
  if (!polling || over || document.hidden) return;
  const trial = open();
  setTimeout(() => trial.close(), BUFFERED_MS);
  trial.addEventListener("update", () => {
    trial.close();
    setPolling(false);
  });
}

function connect() {
  hangUp();
  if (over) return;
  // A browser has six connections to a host, and hidden tabs that waited would use them up.
  if (document.hidden || polling) {
    source = open(document.hidden ? "check" : "poll");
    after(shown ? SILENCE_MS : OPENING_MS, lost);
  } else {
    source = open();
    after(BUFFERED_MS, () => {
      shown = "";
      setPolling(true);
    });
  }
  source.addEventListener("update", (event) => {
    paint(JSON.parse(event.data));
    heard();
  });
  source.addEventListener("ping", heard);
  source.addEventListener("again", (event) => {
    heard();
    hangUp();
    const hiddenDelay = Date.now() - paintedAt > IDLE_MS ? 5 * HIDDEN_MS : HIDDEN_MS;
    after(document.hidden ? hiddenDelay : JSON.parse(event.data), connect);
  });
  source.addEventListener("crowded", () => {
    hangUp();
    shown = "";
    show("crowded", CROWDED);
    after(CROWDED_MS * (1 + Math.random()), connect);
  });
  source.addEventListener("goodbye", (event) => goodbye(JSON.parse(event.data)));
  source.addEventListener("elsewhere", goToTable);
  source.addEventListener("error", () => {
    if (source.readyState === EventSource.CLOSED) askWhyRefused();
    lost();
  });
}

function hangUp() {
  clearTimeout(timer);
  source?.close();
}

function after(delay, then) {
  clearTimeout(timer);
  timer = setTimeout(then, delay);
}

function heard() {
  after(SILENCE_MS, lost);
  failures = 0;
  if (body.dataset.connection === "live") return;
  show("live", "");
  announce("table:connected");
}

function lost() {
  hangUp();
  if (over) return;
  away = true;
  shown = "";
  show("lost", `Not connected. Trying again; ${draftStatus()}`);
  after(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)], connect);
}

function goodbye(why) {
  over = true;
  hangUp();
  show("over", why);
  announce("table:signed-out");
  // Blank the page, since somebody else may be using this device now.
  for (const part of document.querySelectorAll("main, .dock, .tabs, .bar, .identity, #notice, #order, #spotlight, #toasts, #herald")) part.replaceChildren();
  document.title = "Signed out · Tough Luck";
  const back = make("a", { className: "button", href: body.dataset.front }, "Your tables");
  document.getElementById("notice").append(make("p", { className: "archived" }, back));
}

// Leaves the page, because this seat's role has changed or its character now belongs to another seat.
function goToTable() {
  over = true;
  hangUp();
  location.assign(body.dataset.table);
}

// Finds out why the stream was refused, which EventSource hides. Only a missing seat stops the retries.
async function askWhyRefused() {
  const response = await fetch(location.href, { method: "HEAD", headers: headers() }).catch(() => null);
  if (response?.status === 404) goodbye(NO_SEAT);
  if (response?.status === 403) goToTable();
}

function show(state, text) {
  const banner = document.getElementById("connection");
  if (body.dataset.connection === state && banner.textContent === text) return;
  body.dataset.connection = state;
  banner.textContent = text;
  document.getElementById("signal")?.replaceChildren(state === "live" ? "Live" : "Offline");
}

function paint(update) {
  cursor = update.cursor;
  shown = update.digest;
  paintedAt = Date.now();
  catchingUp = away || update.restart || update.entries.length > MOST_AT_ONCE;
  away = false;
  announce("table:painting");
  if (update.restart) announce("table:restart");
  for (const fragment of [...update.regions, ...update.entries]) place(fragment);
  for (const [list, ids] of Object.entries(update.lists)) arrange(document.getElementById(list), ids);
  announce("table:painted", document, update.regions.map((region) => region.id));
  announce("table:revision", document, update.revision);
}

/** Makes a list hold exactly these items, in this order, without moving those that are already in place. */
function arrange(list, ids) {
  for (const item of [...list.children]) if (!ids.includes(item.id)) item.remove();
  ids.forEach((id, index) => {
    if (list.children[index].id !== id) list.children[index].before(document.getElementById(id));
  });
}

/** Morphs a fragment over its old version, or inserts it into its list by `data-order`. */
function place({ id, html, into }) {
  const old = document.getElementById(id);
  if (!old && !into) return; // a page from before an upgrade may have no place for a region
  // A change to a card has its own log entry, and a screen reader needs only that one.
  if (old?.matches("#log > *")) old.setAttribute("aria-live", "off");
  if (old) return htmx.swap({ text: html.trim(), target: old, swap: "outerMorph", sourceElement: body });
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const fresh = template.content.firstElementChild;
  const list = document.getElementById(into);
  const next = [...list.children].find((each) => Number(each.dataset.order) > Number(fresh.dataset.order));
  // Skip an altered entry that is older than the loaded part of the log, since it would leave a gap.
  if (!next && list.matches("[data-partial]")) return;
  list.insertBefore(fresh, next ?? null);
  htmx.process(fresh);
  announce("table:added", fresh);
}
