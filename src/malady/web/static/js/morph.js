// Putting new HTML in place of old without disturbing whoever is using it.

import { settle } from "./taps.js";

const edited = new WeakSet();
const THE_USERS = ["open", "aria-busy", "aria-disabled", "data-dismissed", "data-drop", "data-shown", "style"];

addEventListener("input", (event) => edited.add(event.target));
addEventListener("reset", (event) => [...event.target.elements].forEach((field) => edited.delete(field)));

export const isEdited = (form) => [...form.elements].some((field) => edited.has(field));

function mayUpdate(attribute, element) {
  if (!["value", "checked", "selected"].includes(attribute)) return !THE_USERS.includes(attribute);
  if (attribute === "value" && element.matches("option, button")) return true;
  return element.type !== "radio" && !edited.has(element.closest("select") ?? element);
}

export function morph(target, html) {
  Idiomorph.morph(target, html, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeAttributeUpdated: mayUpdate,
      beforeNodeMorphed: (node) => !node.matches?.("[data-filled]"),
      beforeNodeRemoved: (node) => node.id !== "error",
      // A check that has only just appeared may be under a finger that was aiming at the last one.
      afterNodeAdded: (node) => node.matches?.("[data-do=roll]") && settle(node),
    },
  });
}
