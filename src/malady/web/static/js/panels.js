// The dialog that holds every panel, and forms that preview their result as they are filled in.

import { showError } from "./errors.js";
import { post } from "./link.js";
import { isEdited, morph } from "./morph.js";

const TYPING_MS = 180;
export const dialog = document.getElementById("panel");
const previews = new WeakMap();
let wanted; // The panel last asked for, in case replies come out of order.
let source; // What fetches the open panel again.

const fetchPanel = async (name, body) => (await post(`/gm/show/${name}`, body)).text();

function mayLeave() {
  const draft = dialog.querySelector("#bench, #pasting");
  return !(draft && isEdited(draft)) || confirm("Leave without saving?");
}

export function present(html, from) {
  source = from;
  dialog.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  // A search box takes the focus only where that will not bring up a keyboard over its own results.
  const first = matchMedia("(pointer: fine)").matches ? "[autofocus], [data-focus]" : "[autofocus]";
  const focus = dialog.querySelector(first) ?? dialog.querySelector("#panel-title");
  focus.focus();
  if (focus.matches("input")) focus.select();
  dialog.querySelectorAll("[data-preview]:not([data-fresh])").forEach(preview);
}

export async function open(name, body) {
  if (!body && !mayLeave()) return;
  const mine = (wanted = { name, body });
  const html = await fetchPanel(name, body);
  if (wanted === mine) present(html, mine);
}

export async function preview(form) {
  const mine = Symbol();
  previews.set(form, mine);
  const target = document.getElementById(form.dataset.into);
  const result = await fetchPanel(form.dataset.preview, new FormData(form)).catch((error) => error);
  if (previews.get(form) !== mine || !form.isConnected) return;
  if (!(result instanceof Error)) morph(target, result);
  else if (target.contains(form)) showError(form, result);
  else target.replaceChildren(Object.assign(document.createElement("p"), { className: "note", textContent: result.message }));
}

function previewSoon(form) {
  const timer = setTimeout(() => previews.get(form) === timer && preview(form), TYPING_MS);
  previews.set(form, timer);
}

async function refresh() {
  for (const form of document.querySelectorAll("form[data-live]")) (previews.has(form) ? previewSoon : preview)(form);
  const asked = source;
  if (!asked || !dialog.querySelector(".panel[data-live]")) return;
  const result = await fetchPanel(asked.name, asked.body).catch((error) => error);
  if (asked !== source) return;
  if (result instanceof Error) showError(dialog.querySelector(".panel-body"), result);
  else {
    // Why it could not be fetched no longer holds. A form's own refusal stays.
    dialog.querySelector(".panel-body > #error")?.remove();
    morph(dialog, result);
  }
}

addEventListener("updated", refresh);
addEventListener("input", ({ target }) => target.form?.dataset.preview && previewSoon(target.form));

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.open && !(button.form && button.type === "submit")) {
    open(button.dataset.open).catch((error) => showError(button, error));
  } else if (button?.matches("[data-close]") && mayLeave()) dialog.close();
});

dialog.addEventListener("pointerdown", ({ target }) => target === dialog && mayLeave() && dialog.close());
dialog.addEventListener("cancel", (event) => event.target !== dialog || mayLeave() || event.preventDefault());
dialog.addEventListener("close", () => {
  if (dialog.open) return; // Another panel has opened since.
  source = undefined;
  dialog.replaceChildren();
});
