// Remembers the whisper's recipient between pages, and resends a failed Pause after reconnecting.

import { memory, on } from "./page.js";

const whisper = document.getElementById("whisper");
if ([...(whisper?.options ?? [])].some((option) => option.value === memory.get("whisper"))) {
  whisper.value = memory.get("whisper");
}
on("change", "#whisper", (select) => memory.set("whisper", select.value));

let pauseOwed = false;
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.id === "pause") pauseOwed = !ctx.response || ctx.response.status >= 500;
});
document.addEventListener("table:connected", () => pauseOwed && document.getElementById("pause").click());
