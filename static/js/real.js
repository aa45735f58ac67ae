// Real dice. While they are switched on, an action that needs dice is refused with the ones to
// throw, and is sent again with their faces, until the server has all that it needs.

import { isTouchScreen, make, on, setting } from "./page.js";

const MOST_KEYS = 20;
const FATE = 0;

const pad = document.getElementById("real");
const field = document.getElementById("real-faces");
const ownDice = `${document.body.dataset.seat}:real`;

let wanted = false;
let asking = null; // the action that waits for dice, and which dice
let sending = null; // its faces, while it is sent again

function showSetting() {
  for (const toggle of document.querySelectorAll("[data-real]")) toggle.setAttribute("aria-pressed", wanted);
}

function close() {
  if (pad.contains(document.activeElement)) (asking.submitter ?? asking.source).focus();
  pad.hidden = true;
  asking = null;
}

const typed = () => field.value.split(/[\s,;]+/).filter(Boolean);

// Returns the typed faces that a key appends to. Only the server can split unspaced faces, so a key replaces those.
function facesSoFar() {
  const single = (face, n) => face.length === 1 || Number(face) <= Math.max(asking.sides[n], 1);
  return typed().length < asking.sides.length && typed().every(single) ? typed() : [];
}

function showKeys() {
  const sides = asking.sides[facesSoFar().length];
  const faces = sides === FATE ? ["−", "0", "+"] : Array.from({ length: sides > MOST_KEYS ? 0 : sides }, (_, n) => String(n + 1));
  const keys = pad.querySelector(".keys");
  if (keys.children.length === faces.length && keys.firstChild?.textContent === faces[0]) return;
  const hadFocus = keys.contains(document.activeElement);
  keys.replaceChildren(...faces.map((face) => make("button", { type: "button", className: "button" }, face)));
  if (hadFocus) (keys.firstChild ?? field).focus();
}

function ask(ctx, needed) {
  asking = { ...needed, source: ctx.sourceElement, submitter: ctx.sourceEvent?.submitter, ...ctx.asFirstSent };
  document.getElementById("real-request").textContent = `${needed.request}.`;
  pad.querySelector(".problem").textContent = needed.given ? `That is ${needed.given} of ${needed.sides.length} faces.` : "";
  if (!needed.given) field.value = "";
  // A number pad has no space, so it is for small dice, whose faces seldom need one.
  const spaceless = needed.sides.length === 1 || Math.max(...needed.sides) <= 10;
  field.inputMode = spaceless && !needed.sides.includes(FATE) ? "numeric" : "text";
  const dock = document.querySelector(".dock:has(.roller) .dock-news");
  if (dock && pad.parentElement !== dock) dock.prepend(pad);
  pad.hidden = false;
  showKeys();
  // A phone's keyboard would cover the keys.
  const key = isTouchScreen() && pad.querySelector(".keys button");
  (key || field).focus();
}

function sendAgain() {
  const { source, submitter, taken, action, fields } = asking;
  if (!source.isConnected) return refuse("That is no longer on offer.");
  sending = { source, action, fields, faces: [...taken, field.value].join(" ") };
  if (source.matches("form")) source.requestSubmit(submitter?.isConnected ? submitter : null);
  else source.click();
}

function refuse(why) {
  pad.querySelector(".problem").textContent = why;
}

/** Adds the faces to a request. Call this before its idempotency key is chosen, which depends on every field. */
export function addFaces(ctx) {
  const { request } = ctx;
  ctx.withFaces = sending?.source === ctx.sourceElement;
  if (!ctx.withFaces) {
    ctx.asFirstSent = { action: request.action, fields: [...request.body] };
    if (wanted && document.querySelector("[data-real]")) request.body.set("faces", "");
    return;
  }
  // Resend the action with its original fields, ignoring whatever has been picked, typed or asked since.
  const { action, fields, faces } = sending;
  for (const name of new Set(request.body.keys())) request.body.delete(name);
  for (const [name, value] of [...fields, ["faces", faces]]) request.body.append(name, value);
  Object.assign(ctx, { asFirstSent: { action, fields }, confirm: null });
  request.action = action;
  sending = null;
}

/** Returns whether the dice pad handles an action's response or failure. */
export function padTakes(ctx, failure) {
  const needed = ctx.response?.headers.get("Dice-Needed");
  if (needed) ask(ctx, JSON.parse(needed));
  else if (ctx.withFaces && asking && failure) {
    refuse(failure);
    if (asking.sides.length > 1) field.inputMode = "text"; // the correction may need spaces
  } else if (asking && !failure && (ctx.withFaces || ctx.sourceElement === asking.source)) close();
  return Boolean(needed || (ctx.withFaces && asking && failure));
}

on("click", "[data-real]", () => {
  wanted = setting(ownDice, !wanted);
  showSetting();
  if (asking && !wanted) close();
});

on("click", "#real .keys button", (key) => {
  const faces = facesSoFar();
  field.value = [...faces, key.textContent].join(" ");
  refuse("");
  if (faces.length + 1 === asking.sides.length) sendAgain();
  else showKeys();
});

pad.addEventListener("submit", (event) => {
  event.preventDefault();
  if (typed().length) sendAgain();
  else refuse("Tap or type what the dice show.");
});
pad.addEventListener("reset", close);
pad.addEventListener("keydown", (event) => event.key === "Escape" && close());
field.addEventListener("input", showKeys);
document.addEventListener("table:painted", showSetting);

wanted = setting(ownDice) ?? false;
showSetting();
