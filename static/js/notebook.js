// Opens the notebook's views in a drawer, and keeps an open view up to date.

import { UNREACHABLE, announce, explain, headers, make, memory, on } from "./page.js";

const REST_MS = 500; // between two fetches of a view, while somebody types
const RETRY_MS = 3000;
const GONE = "This page is not there any more.";

const drawer = document.getElementById("notebook-drawer");
const { root } = drawer.dataset;
const back = document.getElementById("drawer-back");
const inNotebook = document.body.matches(".notebook-page");

let revision = 0; // the campaign's, as the stream last told it. A roll doesn't raise it.

/** An element that shows the server's fragment at a URL, and fetches it again when the campaign's revision rises. */
class View {
  constructor(element, ownHeaders, url) {
    Object.assign(this, { element, ownHeaders, url, revision: Number(element?.dataset.revision) });
  }

  async follow() {
    if (!this.url || this.following || !(this.revision < revision)) return;
    this.following = true;
    const reached = await this.load();
    setTimeout(() => {
      this.following = false;
      this.follow();
    }, reached ? REST_MS : RETRY_MS);
  }

  /** Fetches and shows the view, and returns whether the server answered. `fresh` replaces all that it holds. */
  async load(fresh = false) {
    this.fresh ||= fresh;
    const request = (this.request = fetch(this.url, { headers: { ...headers(), ...this.ownHeaders } }));
    const response = await request.catch(() => null);
    const text = await response?.text().catch(() => undefined);
    if (this.request !== request) return true;
    if (text === undefined || response.status >= 500) {
      if (this.fresh) this.say(`${UNREACHABLE} This fills in once it is back.`);
      this.revision = -1;
      return false;
    }
    if (!response.ok) {
      this.say(response.status === 404 ? GONE : explain(response.status, response.headers.get("Content-Type"), text));
      this.revision = revision;
    } else {
      this.revision = Number(response.headers.get("Revision"));
      const swap = this.fresh ? "innerHTML" : "innerMorph";
      await htmx.swap({ text, target: this.element, swap, sourceElement: document.body });
      this.fresh = false;
      this.element.dataset.asOf = response.headers.get("Entry");
    }
    announce("notebook:refreshed", this.element);
    return true;
  }

  say(text) {
    const way = this === page ? [" ", make("a", { href: root }, "Open the notebook")] : [];
    this.element.replaceChildren(make("p", { className: "nothing" }, text, ...way));
    this.fresh = true;
  }
}

const page = new View(document.getElementById("notebook-view"), {}, inNotebook && location.href);
const inDrawer = new View(document.getElementById("drawer-view"), { Drawer: "true" });
let trail = []; // the URLs that the drawer has shown since it opened
let opener = null;

// The drawer leaves the bars and banners uncovered, since they hold Pause and the tabs.
const bars = () => [...document.querySelectorAll("#connection, #notice, .bar, .bar-end, .tabs")];
function fit() {
  const boxes = bars().filter((bar) => bar.offsetHeight).map((bar) => bar.getBoundingClientRect());
  const isLow = (box) => box.top > innerHeight / 2;
  const top = Math.max(0, ...boxes.filter((box) => !isLow(box)).map((box) => box.bottom));
  document.body.style.setProperty("--drawer-top", `${top}px`);
  drawer.style.bottom = `${Math.max(0, ...boxes.filter(isLow).map((box) => innerHeight - box.top))}px`;
}

/** Scrolls to the heading or the element that a URL names, and returns whether there is one. */
function scrollToAnchor(within, url) {
  const anchor = new URLSearchParams(`a=${new URL(url).hash.slice(1)}`).get("a"); // decodes, and never throws
  const heading = anchor && within.querySelector(`[data-anchor="${CSS.escape(anchor)}"]`);
  const target = heading || (anchor && within.querySelector(`#${CSS.escape(anchor)}`));
  if (target) target.scrollIntoView({ block: heading ? "start" : "nearest" });
  return Boolean(target);
}

// Headings have no ids, since the drawer can show the same page, so the browser can't find them itself.
if (inNotebook) {
  scrollToAnchor(page.element, location.href);
  addEventListener("hashchange", () => scrollToAnchor(page.element, location.href));
  on("click", "a.wiki-link", (link) => link.href === location.href && scrollToAnchor(page.element, link.href));
}

function loadStyles() {
  for (const name of ["notebook-views", "reference"]) {
    const href = new URL(`../css/${name}.css`, import.meta.url);
    if (!document.querySelector(`link[href$="/${name}.css"]`)) document.head.append(make("link", { rel: "stylesheet", href }));
  }
}

async function open(url) {
  loadStyles();
  if (!drawer.open) {
    opener = document.activeElement;
    inDrawer.say("One moment…");
    fit();
    drawer.show();
  }
  const seen = trail.indexOf(url);
  trail = [...(seen < 0 ? trail : trail.slice(0, seen)), url];
  back.hidden = trail.length < 2;
  inDrawer.url = document.getElementById("drawer-whole").href = url;
  await inDrawer.load(true);
  if (!drawer.open || inDrawer.url !== url) return;
  (drawer.querySelector("[autofocus]") ?? drawer).focus();
  if (!scrollToAnchor(drawer, url)) inDrawer.element.scrollTop = 0;
  inDrawer.follow();
}

function close() {
  drawer.close();
  trail = [];
  inDrawer.url = inDrawer.request = null;
  inDrawer.element.replaceChildren();
  announce("notebook:refreshed", inDrawer.element);
  opener?.focus();
}

/** Goes to a view of the notebook. At the table, that is in the drawer. */
function go(url) {
  if (inNotebook) location.assign(url);
  else open(new URL(url, location).href);
}

on("click", "a.wiki-link, a.missing-link, a[data-drawer]", (link, event) => {
  if (inNotebook || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  open(link.href);
});
on("click", "[data-show-page]", (button) => open(new URL(`${root}${button.dataset.showPage}/show/`, location).href));
on("click", "#drawer-close", close);
on("click", ".tabs button", () => drawer.open && close());
on("click", "#drawer-back", () => open(trail.at(-2)));
on("keydown", "#notebook-drawer", (_, event) => event.key === "Escape" && !event.defaultPrevented && close());
const refit = () => drawer.open && fit();
for (const type of ["resize", "scroll"]) addEventListener(type, refit);
const barSizes = new ResizeObserver(refit); // a banner that appears pushes the bars down
for (const bar of bars()) barSizes.observe(bar);
document.addEventListener("table:signed-out", close);

// Links can differ for each reader, so the preview follows the choice of readers.
on("change", "[data-previews]", (form) => {
  const view = drawer.contains(form) ? inDrawer : page;
  view.url = `${form.dataset.previews}?${new URLSearchParams(new FormData(form))}`;
  view.load();
});
on("table:done", "#notebook-drawer [data-previews]", () => (trail.length > 1 ? open(trail.at(-2)) : close()));

// These forms are sent when a field changes, which may be just as the page is left.
on("submit", "[data-saves]", (_, event) => event.preventDefault());
on("htmx:config:request", "[data-saves]", (_, { detail: { ctx } }) => (ctx.request.keepalive = true));
function saveFieldInFocus() {
  const field = document.activeElement;
  if (field?.matches("[data-saves] :is(input, textarea)") && field.value !== field.defaultValue) announce("change", field);
}
addEventListener("beforeunload", saveFieldInFocus);
document.addEventListener("visibilitychange", saveFieldInFocus);

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const url = ctx.response?.headers.get("Open");
  if (url) go(url);
});

document.addEventListener("table:revision", ({ detail }) => {
  revision = detail;
  if (drawer.open) fit();
  page.follow();
  inDrawer.follow();
});

// A text that has not changed is left out of a morph, and so keeps the result of a roll on its tables.
const asSent = new WeakMap();
function noteTexts() {
  for (const text of document.querySelectorAll(".nb-text")) if (!asSent.has(text)) asSent.set(text, text.outerHTML);
}
noteTexts();
for (const type of ["notebook:refreshed", "table:painted", "table:fetched"]) document.addEventListener(type, noteTexts);
htmx.registerExtension("notebook", {
  htmx_before_morph_node(element, { oldNode, newNode }) {
    if (!asSent.has(oldNode)) return true;
    if (asSent.get(oldNode) === newNode.outerHTML) return false;
    asSent.delete(oldNode);
    return true;
  },
});

// The list keeps its place from one page to the next.
const list = () => document.getElementById("nb-list");
if (list()) list().scrollTop = memory.get("notebook-list") ?? 0;
addEventListener("pagehide", () => list() && memory.set("notebook-list", list().scrollTop));

// These scripts are fetched when something needs them, which keeps a first load small.
// A browser remembers an import that failed, as it does offline, so the next try needs a new URL.
const failures = {};
function loadScript(name) {
  const retry = failures[name] ?? 0;
  import(`./${name}.js${retry ? `?retry=${retry}` : ""}`).catch(() => (failures[name] = retry + 1));
}

function loadScripts() {
  if (document.querySelector("markdown-toolbar")) loadScript("notebook-editor");
  if (document.querySelector("[data-markdown]")) loadScript("pasted-tables");
  if (document.querySelector(".random-table, .text-dice, [data-tell]")) loadScript("random-tables");
}
loadScripts();
for (const type of ["notebook:refreshed", "table:painted", "htmx:after:swap"]) document.addEventListener(type, loadScripts);
on("focusin", "textarea[data-place], #said", () => loadScript("notebook-completion"));
