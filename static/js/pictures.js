// Sends a picture as soon as it is chosen.

import { UNREACHABLE, explain, headers, on } from "./page.js";

// The server checks the size too, but a browser that is cut off mid-upload never shows the response.
const MOST_BYTES = 20 * 1024 * 1024;

export const ACCEPTED = "image/jpeg,image/png,image/webp,image/gif,image/avif";

/** Sends a picture with any other fields. Returns the `response`, or else the `problem`. */
export async function upload(url, file, fields = {}) {
  if (file.size > MOST_BYTES) return { problem: "That file is over 20 MB. Choose a smaller picture." };
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...fields, picture: file })) body.append(name, value);
  const response = await fetch(url, { method: "POST", headers: headers(), body }).catch(() => null);
  if (!response) return { problem: `${UNREACHABLE} Choose the picture again.` };
  return response.ok ? { response } : { problem: explain(response.status, response.headers.get("Content-Type"), await response.text()) };
}

on("change", "[data-upload]", async (input) => {
  const [file] = input.files;
  if (!file) return;
  const note = input.closest(".upload").querySelector(".problem");
  note.textContent = "Sending…";
  note.textContent = (await upload(input.dataset.upload, file)).problem ?? "";
  input.value = "";
});
