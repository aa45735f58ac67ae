// Ignores accidental input on a changing page: stray clicks, double taps and a held key.

import { on, toast } from "./page.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;
const REACTION_MS = 600;

let lastTap = null;
let mouse = null;
let aimedAt = null;
let slid = null;

const buttonUnderMouse = () => mouse && document.elementFromPoint(mouse.x, mouse.y)?.closest("button");

// Whether a tap is the second of a double tap, even if another element is under the finger by now. Safari doesn't count
// taps, so touches are timed.
function isSecondHalf(tap) {
  return (
    tap.detail > 1 ||
    (lastTap &&
      matchMedia("(pointer: coarse)").matches &&
      tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP_PX)
  );
}

function vet(tap) {
  const button = tap.target.closest("button");
  const action = [button, button?.type === "submit" && button.form].find((each) => each && each.matches("[data-action]"));
  const doubled = action && !action.matches("[data-repeats]") && isSecondHalf(tap);
  const misled = action && slid?.button === button && Date.now() - slid.at < REACTION_MS;
  lastTap = tap;
  if (!tap.detail || !(doubled || misled)) return;
  tap.preventDefault();
  tap.stopPropagation();
  if (!doubled) toast("That moved just as you clicked, so nothing was done.");
}

document.addEventListener("click", vet, { capture: true });
document.addEventListener("pointermove", (event) => {
  mouse = event.pointerType === "mouse" ? event : null;
  // A mouse that leaves the button has to be aimed at it again before it can click it.
  if (!slid?.button.contains(event.target)) slid = null;
});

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
