// Makes each action count once, and shows why one failed.

import { UNREACHABLE, announce, complain, explain, headers, on, toast } from "./page.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;

// By request, the attempts that have had no answer. A retry reuses the key, so that it can't
// land twice if it was only the answer that got lost.
const unanswered = new Map();

function newKey() {
  // crypto.randomUUID is missing on plain HTTP.
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
}

// The second half of a double tap is dropped, even if the first has already been answered and
// something else has slid under the finger. Safari doesn't count taps, so touches are timed.
let lastTap = null;
document.addEventListener(
  "click",
  (event) => {
    const acts = Boolean(event.target.closest("button")?.closest("[data-action]:not([data-repeats])"));
    const timed =
      lastTap &&
      matchMedia("(pointer: coarse)").matches &&
      event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < DOUBLE_TAP_PX;
    lastTap = event;
    if (acts && event.detail > 0 && (event.detail > 1 || timed)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  Object.assign(ctx.request.headers, headers());
  const source = ctx.sourceElement;
  if (!source.matches("[data-action]")) return;
  const repeats = source.matches("[data-repeats]");
  const request = `${ctx.request.action}?${new URLSearchParams(ctx.request.body)}`;
  const earlier = unanswered.get(request);
  if (earlier?.underWay && !repeats) return event.preventDefault();
  const attempt = earlier && !earlier.underWay ? earlier : { request, key: newKey() };
  attempt.underWay = true;
  unanswered.set(request, attempt);
  ctx.attempt = attempt;
  ctx.request.body.set("key", attempt.key);
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const { attempt, response, sourceElement: source } = ctx;
  const failure = !response
    ? `${UNREACHABLE} Try again; it won't count twice.`
    : response.status >= 400 && explain(response.status, response.headers.get("Content-Type"), ctx.text);
  if (!attempt) {
    if (response) complain(source, failure || "");
    return;
  }
  attempt.underWay = false;
  if (response?.status < 500 && unanswered.get(attempt.request) === attempt) {
    unanswered.delete(attempt.request);
  }
  complain(source, failure || "");
  if (failure) return;
  if (response.headers.has("Repeat")) toast("That had already gone through.");
  announce("table:done", source);
});

on("table:done", "form:not(#roller)", (form) => form.reset());
on("input", "form:not(#roller)", (form) => complain(form, ""));

// Where several buttons each mean something else, Enter must not choose the first.
on("keydown", "[data-no-enter]", (field, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  field.form.querySelector("button").focus();
});
