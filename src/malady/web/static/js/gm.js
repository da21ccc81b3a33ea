// The GM screen: its keys and small conveniences. The imports bring in the rest.

import "./clashes.js";
import "./commands.js";
import "./copying.js";
import "./dragging.js";
import "./enter.js";
import "./joining.js";
import "./packing.js";
import "./printing.js";
import "./progress.js";
import "./slow_parts.js";
import "./samples.js";
import "./spotlight.js";
import "./suggestions.js";
import { reopen } from "./drafts.js";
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
  if (button?.matches("[data-unfold]")) document.getElementById(button.dataset.unfold).toggleAttribute("open");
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

// "+5" is healing and "-5" is damage, so the other button is dimmed, and Enter passes it over.
function followSigns() {
  for (const field of document.querySelectorAll("[data-signed]")) {
    const sign = /^\s*([-+])/.exec(field.value.replace(/[−–]/, "-"))?.[1];
    for (const button of field.form.querySelectorAll("[data-sign]")) button.disabled = sign && sign !== button.dataset.sign;
  }
}

for (const event of ["input", "updated", "toggle"]) addEventListener(event, followSigns, { capture: true });

// A crowd's boxes are folded away, so its heading says how many are ticked.
function countPicks() {
  for (const picks of document.querySelectorAll(".picks")) {
    picks.querySelector("output").value = picks.querySelectorAll(":checked").length;
  }
}
addEventListener("change", countPicks);
addEventListener("click", countPicks);

// A card's form opens with its draft, selected so that typing replaces it.
addEventListener(
  "beforetoggle",
  ({ target, newState }) => {
    if (newState !== "open" || !target.matches("form")) return;
    reopen(target);
    target.querySelector("input[autofocus]")?.select();
  },
  { capture: true },
);

// On a narrow screen, applying an entry leads back to the cards that it changed.
addEventListener("commanded", () => document.getElementById("view-compendium")?.checked && view("table"));

follow("gm/live");
