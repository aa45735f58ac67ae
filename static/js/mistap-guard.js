// Ignores accidental input on a changing page: stray clicks, double taps and a held key.

import { isTouchScreen, on, toast } from "./page.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;
const REACTION_MS = 600;

let lastTap = null;
let mouse = null;
let aimedAt = null;
let slid = null;
let jumpedAt = 0;

const buttonUnderMouse = () => mouse && document.elementFromPoint(mouse.x, mouse.y)?.closest("button");

// Whether a tap is the second of a double tap, even if another element is under the finger by now. Safari doesn't count
// taps, so touches are timed.
function isSecondHalf(tap) {
  return (
    tap.detail > 1 ||
    (lastTap &&
      isTouchScreen() &&
      tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP_PX)
  );
}

// Whether a button has only just come to where it is. A finger's aim can't be known, so every button in a sheet that
// has jumped counts.
function justArrived(button) {
  const isRecent = (time) => Date.now() - time < REACTION_MS;
  if (slid?.button === button && isRecent(slid.at)) return true;
  return isTouchScreen() && isRecent(jumpedAt) && Boolean(button.closest("main"));
}

function vet(tap) {
  const button = tap.target.closest("button");
  const action = [button, button?.type === "submit" && button.form].find((each) => each && each.matches("[data-action]"));
  const doubled = action && !action.matches("[data-repeats]") && isSecondHalf(tap);
  const misled = action && justArrived(button);
  lastTap = tap;
  if (!tap.detail || !(doubled || misled)) return;
  tap.preventDefault();
  tap.stopPropagation();
  if (!doubled) toast("That moved just as you clicked, so nothing was done.");
}

document.addEventListener("click", vet, { capture: true });
document.addEventListener("pointermove", (event) => {
  mouse = event.pointerType === "mouse" ? event : null;
  // Once the mouse has left the button, a click on it is deliberate.
  if (!slid?.button.contains(event.target)) slid = null;
});
document.addEventListener("table:jumped", () => (jumpedAt = Date.now()));

// Enter clicks for as long as it is held, and each click would be a new action.
on("keydown", "button", (button, event) => event.repeat && event.key === "Enter" && event.preventDefault());

function noteSlide() {
  const button = buttonUnderMouse();
  if (!aimedAt || !button || button === aimedAt) return;
  // A button that went because it was pressed, or gave way to its like, has misled nobody.
  if (aimedAt.isConnected || !(aimedAt.contains(lastTap?.target ?? null) || aimedAt.isEqualNode(button))) slid = { button, at: Date.now() };
}
for (const type of ["table:painting", "table:fetching"]) document.addEventListener(type, () => (aimedAt = buttonUnderMouse()));
for (const type of ["table:painted", "table:fetched"]) document.addEventListener(type, noteSlide);
