// Forms that show their result as they are filled in. Each has one request on its way at most, however slow that is.

import { restore } from "./drafts.js";
import { showError } from "./errors.js";
import { morph } from "./morph.js";
import { post } from "./link.js";

const TYPING_MS = 180;
const states = new WeakMap();
const underWay = new Map(); // Each form's request.

export const fetchPanel = async (name, body, controller) =>
  (await post(`gm/show/${name}`, body, undefined, controller)).text();

/** Gives up on the previews of forms that have gone, so that the server can stop working them out. */
export function abandonPreviews() {
  for (const [form, controller] of underWay) if (!form.isConnected) controller.abort();
}

function stateOf(form) {
  if (!states.has(form)) states.set(form, { asked: 0, edits: 0 });
  return states.get(form);
}

function show(form, result) {
  const target = document.getElementById(form.dataset.into);
  if (!(result instanceof Error)) {
    morph(target, result);
    restore(target);
  } else if (target.contains(form)) showError(form, result);
  else target.replaceChildren(Object.assign(document.createElement("p"), { className: "note", textContent: result.message }));
}

export async function preview(form) {
  const state = stateOf(form);
  clearTimeout(state.timer);
  state.asked += 1;
  if (state.busy) return;
  state.busy = true;
  for (let answered = 0; answered < state.asked && form.isConnected; ) {
    const { edits } = state;
    answered = state.asked;
    underWay.set(form, new AbortController());
    const result = await fetchPanel(form.dataset.preview, new FormData(form), underWay.get(form)).catch((error) => error);
    underWay.delete(form);
    // An answer to what has since been retyped would mislead.
    if (form.isConnected && edits === state.edits) show(form, result);
  }
  state.busy = false;
}

function previewSoon(form) {
  const state = stateOf(form);
  clearTimeout(state.timer);
  state.timer = setTimeout(() => preview(form), TYPING_MS);
}

addEventListener("input", ({ target: { form } }) => {
  if (!form?.dataset.preview) return;
  stateOf(form).edits += 1;
  previewSoon(form);
});

addEventListener("updated", () => {
  for (const form of document.querySelectorAll("form[data-live]")) (states.has(form) ? previewSoon : preview)(form);
});
