// Keeps the price on a button equal to its base price plus what is typed in the field that adds to it.

function update() {
  for (const price of document.querySelectorAll("[data-price][data-plus]")) {
    const total = Number(price.dataset.price) + Number(document.getElementById(price.dataset.plus).value);
    const text = Number.isInteger(total) && total >= price.dataset.price ? String(total) : "?";
    if (price.textContent !== text) price.textContent = text;
  }
}

for (const type of ["input", "table:painted"]) document.addEventListener(type, update);
update();
