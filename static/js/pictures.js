// Sends a picture as soon as it is chosen.

import { UNREACHABLE, explain, headers, on } from "./page.js";

// The server checks the size too, but a browser that is cut off mid-upload never shows the response.
const MOST_BYTES = 20 * 1024 * 1024;

async function upload(url, file) {
  if (file.size > MOST_BYTES) return "That file is over 20 MB. Choose a smaller picture.";
  const body = new FormData();
  body.append("picture", file);
  const response = await fetch(url, { method: "POST", headers: headers(), body }).catch(() => null);
  if (!response) return `${UNREACHABLE} Choose the picture again.`;
  return response.ok ? "" : explain(response.status, response.headers.get("Content-Type"), await response.text());
}

on("change", "[data-upload]", async (input) => {
  const [file] = input.files;
  if (!file) return;
  const note = input.closest(".upload").querySelector(".problem");
  note.textContent = "Sending…";
  note.textContent = await upload(input.dataset.upload, file);
  input.value = "";
});
