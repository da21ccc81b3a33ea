// Putting new HTML in place of old without disturbing whoever is using it.

const edited = new WeakSet();
const latest = new WeakMap();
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
  latest.set(target, html);
  // The server knows nothing of these notes, and a field without an id is matched by its place.
  const notes = [...target.querySelectorAll(".kept")].map((note) => [note.parentElement, note]);
  for (const [, note] of notes) note.remove();
  Idiomorph.morph(target, html, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeAttributeUpdated: mayUpdate,
      beforeNodeMorphed: (node) => !node.matches?.("[data-filled]"),
      beforeNodeRemoved: (node) => node.id !== "error",
    },
  });
  for (const [form, note] of notes) form.prepend(note);
}

/** Updates pass over a field that is being typed in. This lets the board's fields catch up afterwards. */
export function redraw(element) {
  const page = element.closest("#page");
  if (page) morph(page, latest.get(page));
}
