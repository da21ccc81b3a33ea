// Dropping an entry on a card or a crowd, a monster on the table, a card on another card, and files or text anywhere.

import { command } from "./commands.js";
import { showError } from "./errors.js";
import { addFiles, droppedIn } from "./files.js";
import { dialog, open } from "./panels.js";

const cards = () => [...document.querySelectorAll(".card")];
const cardAt = (event) => event.target.closest?.(".card");
let dragged;

/** What would take the thing being dragged, if it were dropped here. */
function placeAt(event) {
  if (!dragged) return undefined;
  if (dragged.card) return cardAt(event);
  return event.target.closest?.(dragged.entry.kind === "creature" ? "#table" : "[data-creature]");
}

function mark(place) {
  for (const each of document.querySelectorAll("[data-drop]")) each.toggleAttribute("data-drop", each === place);
  place?.toggleAttribute("data-drop", true);
}

async function apply({ entry, kind, command: given }, place, withOptions) {
  const name = kind === "creature" ? "summon" : given;
  const body = new URLSearchParams({ name: entry, kind });
  for (const id of place.dataset.creature?.match(/\d+/g) ?? []) body.append("who", id);
  if (!name || withOptions) return open("entry", body);
  try {
    await command(`gm/do/${name}`, body);
  } catch (error) {
    // Most likely it needs a DC, which its panel can take.
    await open("entry", body);
    showError(dialog.querySelector(".primary"), error);
  }
}

function move(card, place) {
  const order = cards().filter((each) => each !== card);
  order.splice(place, 0, card);
  // Whoever is out of the encounter comes last, and stays out unless dragged in.
  const taking = order.filter((each) => each === card || each.matches("[data-in-order]"));
  return command("gm/do/reorder", new URLSearchParams({ order: taking.map((each) => each.dataset.creature) }));
}

function addText(field, text) {
  const old = field.value.trim();
  const both = old && old !== text.trim() && !confirm("Replace the unsaved text in the paste box? Cancel keeps both.");
  field.value = both ? `${old}\n\n${text}` : text;
}

async function paste({ files, text }) {
  if (!document.getElementById("screen")) throw new Error("Choose the game first, and then drop the files again.");
  if (!dialog.querySelector("#pasting")) await open("paste");
  const field = dialog.querySelector("#pasting").elements[files ? "files" : "text"];
  if (files) await addFiles(field, files);
  else addText(field, text);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

addEventListener("dragstart", (event) => {
  const entry = event.target.closest?.("[data-entry]");
  dragged = entry ? { entry: { ...entry.dataset } } : event.target.matches?.(".card header") && { card: cardAt(event) };
  if (dragged) event.dataTransfer.setData("application/x-malady", "");
});

addEventListener("dragover", (event) => {
  mark(placeAt(event));
  if (placeAt(event) || event.dataTransfer.types.includes("Files")) event.preventDefault();
});

addEventListener("dragend", () => {
  dragged = undefined;
  mark();
});

addEventListener("drop", (event) => {
  const place = placeAt(event);
  const files = droppedIn(event.dataTransfer);
  let dropped;
  if (files.length && event.target.matches("#restoring input")) return;
  if (files.length) dropped = paste({ files });
  else if (place && dragged.entry) dropped = apply(dragged.entry, place, event.shiftKey);
  else if (place && dragged.card !== place) dropped = move(dragged.card, cards().indexOf(place));
  if (!dropped) return;
  event.preventDefault();
  dropped.catch((error) => showError(place, error));
});

addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (!text || dialog.open || event.target.closest("input, textarea") || !document.getElementById("screen")) return;
  event.preventDefault();
  paste({ text }).catch((error) => showError(null, error));
});

addEventListener("keydown", async (event) => {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step || !event.target.matches(".grip")) return;
  event.preventDefault();
  const [grip, card] = [event.target, cardAt(event)];
  const place = cards().indexOf(card) + step;
  if (cards()[place]) await move(card, place).catch((error) => showError(card, error));
  grip.focus();
});
