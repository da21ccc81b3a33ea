// A part of a panel that is fetched on its own, so that typing never waits for it.
// <slow-part asks="PANEL" with="QUERY"> shows that panel in its data-filled child, and again whenever `with` changes.

import { morph } from "./morph.js";
import { fetchPanel } from "./previews.js";

class SlowPart extends HTMLElement {
  static observedAttributes = ["with"];
  #asked = 0;
  #busy = false;

  connectedCallback() {
    this.refresh();
  }

  attributeChangedCallback(_, before, now) {
    if (before !== null && before !== now) this.refresh();
  }

  /** One request is on its way at most, and only the answer to the latest question is shown. */
  async refresh() {
    this.#asked += 1;
    if (this.#busy) return;
    this.#busy = true;
    this.setAttribute("aria-busy", "true");
    for (let answered = 0; answered < this.#asked && this.isConnected; ) {
      answered = this.#asked;
      const body = new URLSearchParams(this.getAttribute("with"));
      const result = await fetchPanel(this.getAttribute("asks"), body).catch((error) => error);
      if (answered === this.#asked) this.#show(result);
    }
    this.removeAttribute("aria-busy");
    this.#busy = false;
  }

  #show(result) {
    const place = this.querySelector("[data-filled]");
    if (!(result instanceof Error)) return morph(place, result);
    place.replaceChildren(Object.assign(document.createElement("p"), { className: "note", textContent: result.message }));
  }
}

customElements.define("slow-part", SlowPart);

addEventListener("updated", () => document.querySelectorAll("slow-part").forEach((part) => part.refresh()));
