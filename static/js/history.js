// What the history's pages need: the viewer's time zone, a tidy address, and a note's last save.

import { on } from "./page.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const known = document.cookie.match(/(?:^|; )toughluck_zone=([^;]*)/)?.[1];
if (zone && zone !== known) {
  document.cookie = `toughluck_zone=${zone}; path=/; max-age=34560000; samesite=lax`;
  // These pages were drawn in another zone. If the cookie didn't take, they would be again.
  if (document.querySelector("#filter, #account") && document.cookie.includes(`toughluck_zone=${zone}`)) location.reload();
}

document.getElementById("filter")?.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});

const noted = document.getElementById("noted");
on("table:done", "#annotate", (form, { detail: sent }) => {
  form.elements.base.value = sent.get("note");
  noted.textContent = "Saved.";
});
on("input", "#annotate", () => noted.replaceChildren());
addEventListener("beforeunload", (event) => {
  const fields = document.getElementById("annotate")?.elements;
  if (fields && fields.note.value.trim() !== fields.base.value.replaceAll("\r", "").trim()) event.preventDefault();
});
// After a clash has been shown, saving again replaces the other note.
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const theirs = ctx.sourceElement.id === "annotate" && ctx.response?.status === 409 && ctx.text.match(/“(.*)”/s);
  if (theirs) ctx.sourceElement.elements.base.value = theirs[1];
});
