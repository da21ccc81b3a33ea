// Lets each card sit right under the one above it, however tall its neighbours are. The grid's rows are thin, and a
// card spans as many as it needs. No card starts higher than the one before it, so they still read in order.

const ROW_PX = 4;

function pack() {
  const cards = [...document.querySelectorAll(".card")];
  // Every height is read before any is written, so that the page is laid out once.
  const heights = cards.map((card) => card.offsetHeight + parseFloat(getComputedStyle(card).marginBottom));
  cards.forEach((card, index) => (card.style.gridRowEnd = `span ${Math.max(Math.ceil(heights[index] / ROW_PX), 1)}`));
}

// A card also changes height with the window, a typeface arriving, or a refusal shown on it.
const resizing = new ResizeObserver(pack);

addEventListener("updated", () => {
  pack();
  resizing.disconnect();
  for (const card of document.querySelectorAll(".card")) resizing.observe(card);
});
