// The GM screen: its keys and small conveniences. The imports bring in the rest.

import "./commands.js";
import "./dragging.js";
import "./joining.js";
import "./packing.js";
import { follow } from "./live.js";
import { dialog } from "./panels.js";

function shortcut(event) {
  if (event.altKey && !event.ctrlKey) return { KeyN: "next", KeyR: "roll" }[event.code];
  if (!(event.ctrlKey || event.metaKey)) return undefined;
  const key = event.key.toLowerCase();
  // In a box with text in it, undo is the box's own.
  if (key !== "k" && event.target.matches("input, textarea") && event.target.value) return undefined;
  return { z: event.shiftKey ? "redo" : "undo", y: "redo", k: "search" }[key];
}

function view(name) {
  document.getElementById(`view-${name}`).checked = true;
}

addEventListener("keydown", (event) => {
  const control = !dialog.open && document.querySelector(`[data-key=${shortcut(event)}]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) {
    view("compendium");
    control.select();
  } else if (!event.repeat) control.click();
});

addEventListener("click", ({ target }) => {
  if (target.matches("[data-select]")) target.select();
  const button = target.closest("button");
  if (button?.matches("[data-dismiss]")) button.parentElement.toggleAttribute("data-dismissed", true);
  if (button?.matches("[data-jump]")) {
    const place = document.getElementById(button.dataset.jump);
    place.scrollIntoView();
    place.querySelector(".check input[type=number], h3 button").focus();
  }
  if (button?.matches("[data-fill]")) {
    const field = document.getElementById(button.dataset.fill);
    field.value = button.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  for (const box of button?.dataset.choose ? button.form.querySelectorAll("[data-group]") : []) {
    box.checked = box.dataset.group === button.dataset.choose;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// Updates leave typing alone, so a card's form may hold an abandoned or outdated edit. It opens with what is saved.
addEventListener(
  "beforetoggle",
  ({ target, newState }) => {
    if (newState !== "open" || !target.matches("form.editing")) return;
    for (const field of target.querySelectorAll("[data-saved]")) field.defaultValue = field.dataset.saved;
    target.reset();
  },
  { capture: true },
);

// On a narrow screen, applying an entry leads back to the cards that it changed.
addEventListener("commanded", () => document.getElementById("view-compendium")?.checked && view("table"));

// Bring the waiting checks, or else whoever is acting, into sight. Only when that changes: the GM may have scrolled
// away on purpose.
let centre;
addEventListener("updated", () => {
  const now = document.querySelector("#checks:not([hidden]), .card.acting");
  const busy = document.querySelector("#cards input:focus, [data-drop]") ?? document.querySelector(":popover-open");
  if (now !== centre && !busy) now?.scrollIntoView({ block: "nearest" });
  centre = now;
});

follow("/gm/stream");
