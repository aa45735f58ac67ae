// Says that an import is under way, since a long campaign takes a while.

const form = document.getElementById("import");
const status = form.querySelector("[role=status]");

form.addEventListener("submit", (event) => {
  const { files, dataset } = form.elements.file;
  // The server checks the size too, but a browser that is cut off mid-upload never shows the response.
  const tooLarge = files[0]?.size > Number(dataset.most);
  if (tooLarge) event.preventDefault();
  status.classList.toggle("bad", tooLarge);
  status.textContent = tooLarge
    ? `That file is over ${(dataset.most / 2 ** 20).toLocaleString("en")} MiB, which is the most.`
    : "Importing… Years of play can take a minute or two.";
});

addEventListener("pageshow", () => status.replaceChildren());
