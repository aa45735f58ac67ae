// Follows an import that was started on another page.

import { make } from "./page.js";
import { follow, showEnd, showProgress } from "./progress.js";

const section = document.getElementById("running-import");
const box = section.querySelector(".job");

showProgress(box, { stage: "Checking" });
const { url, error } = await follow(box, section.dataset.token, () => true);
showEnd(box, url ? "It is done." : `Nothing was imported. ${error ?? "It was interrupted."}`, url ? "" : "bad");
if (url) box.append(make("a", { className: "button primary", href: url }, "Open the campaign"));
