// While a panel shows cards, printing prints those alone: no secret on the GM's screen reaches a player's handout.

import { dialog } from "./panels.js";

const deck = () => dialog.querySelector(".deck");

addEventListener("beforeprint", () => {
  if (!dialog.querySelector("[data-print]") || document.getElementById("printing")) return;
  const paper = Object.assign(document.createElement("div"), { id: "printing" });
  paper.append(deck()?.cloneNode(true) ?? "");
  document.body.append(paper);
});

addEventListener("afterprint", () => document.getElementById("printing")?.remove());

addEventListener("click", ({ target }) => target.closest("[data-print]") && deck() && print());

// The GM's cards must not stay printable while the players' are on their way.
addEventListener("input", ({ target }) => {
  if (!target.form?.querySelector("[data-print]")) return;
  deck()?.replaceWith(Object.assign(document.createElement("p"), { className: "muted", textContent: "Making the cards…" }));
});
