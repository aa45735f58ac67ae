// When a GM chooses another of the server's addresses, every link and QR code on the page follows.

import { on } from "./page.js";

on("change", ".link-box select", ({ value }) => {
  for (const select of document.querySelectorAll(".link-box select")) {
    select.value = value;
    const box = select.closest(".link-box");
    const { url, qr } = select.selectedOptions[0].dataset;
    box.querySelector("input").value = url;
    box.querySelector("img").src = qr;
  }
});
