// In a crowd, lets each card sit right under the one above it, however tall its neighbours are. The grid's rows are
// thin, and a card spans as many as it needs. A few cards keep to plain rows, where their order is easier to follow.

const ROW_PX = 4;

function pack() {
  const cards = [...document.querySelectorAll(".crowd .card")];
  // Every height is read before any is written, so that the page is laid out once.
  const heights = cards.map((card) => card.offsetHeight + parseFloat(getComputedStyle(card).marginBottom));
  cards.forEach((card, index) => card.style.setProperty("--rows", Math.ceil(heights[index] / ROW_PX)));
}

// A card also changes height with the window, a typeface arriving, or a refusal shown on it.
const resizing = new ResizeObserver(pack);

addEventListener("updated", () => {
  pack();
  resizing.disconnect();
  for (const card of document.querySelectorAll(".crowd .card")) resizing.observe(card);
});
