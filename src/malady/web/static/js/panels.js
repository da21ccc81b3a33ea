// The dialog that holds every panel.

import { dropper, hasDraft, reset, restore } from "./drafts.js";
import { showError } from "./errors.js";
import { morph } from "./morph.js";
import { abandonPreviews, fetchPanel, preview } from "./previews.js";
import { steadily } from "./taps.js";

const LEFT_OPEN = "malady-panel";
export const dialog = document.getElementById("panel");
let wanted; // The panel last asked for, in case replies come out of order.
let shown; // The open panel as it first came, and the request for it if there was one.

/** The drafts of the forms that led to the open panel. Its command uses them up. */
export const carried = () => shown?.source?.drafts ?? [];

export function present(html, source) {
  shown = { html, source };
  dialog.innerHTML = html;
  abandonPreviews();
  if (!dialog.open) dialog.showModal();
  restore(dialog, source?.sent);
  // A search box takes the focus only where that will not bring up a keyboard over its own results.
  const first = matchMedia("(pointer: fine)").matches ? "[autofocus], [data-focus]" : "[autofocus]";
  const focus = dialog.querySelector(first) ?? dialog.querySelector("#panel-title");
  focus.focus();
  if (focus.matches("input")) focus.select();
  dialog.querySelectorAll("[data-preview]:not([data-fresh])").forEach(preview);
}

async function ask(source) {
  wanted = source;
  const html = await fetchPanel(source.name, source.body);
  if (wanted === source) present(html, source);
}

/** Opens a panel. If a form asked for it, `sent` is that form's draft. */
export const open = (name, body, sent) => ask({ name, body, sent, drafts: sent ? [...carried(), sent] : [] });

async function refresh() {
  const asked = shown?.source;
  if (!asked || !dialog.querySelector(".panel[data-live]")) return;
  const result = await fetchPanel(asked.name, asked.body).catch((error) => error);
  if (asked !== shown?.source) return;
  if (result instanceof Error) return showError(dialog.querySelector(".panel-body"), result);
  // Why it could not be fetched no longer holds. A form's own refusal stays.
  dialog.querySelector(".panel-body > #error")?.remove();
  steadily(dialog, () => {
    morph(dialog, result);
    restore(dialog);
  });
}

function discard(form) {
  dropper(form)();
  if (!dialog.contains(form)) return reset(form);
  present(shown.html, shown.source);
  refresh();
}

addEventListener("updated", refresh);
addEventListener("visited", () => dialog.querySelector("#reach") && refresh());

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.open && !(button.form && button.type === "submit")) {
    open(button.dataset.open).catch((error) => showError(button, error));
  } else if (button?.matches("[data-close]")) dialog.close();
  else if (button?.matches("[data-discard]")) discard(button.form);
});

dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
dialog.addEventListener("close", () => {
  if (dialog.open) return; // Another panel has opened since.
  shown = undefined;
  dialog.replaceChildren();
  abandonPreviews();
});

// A reload comes back to a panel that was being filled in. One that was made from files cannot be asked for again,
// since they go with the page, so it is kept as it came.
addEventListener("pagehide", () => {
  if (!shown?.source) return;
  const { name, body = [], drafts, isKept } = shown.source;
  const html = isKept || [...body].some(([, value]) => value.name) ? shown.html : undefined;
  if (!html && ![...dialog.querySelectorAll("form")].some(hasDraft)) return;
  const texts = [...body].filter(([, value]) => typeof value === "string");
  sessionStorage.setItem(LEFT_OPEN, JSON.stringify({ name, texts, drafts, html }));
});

function comeBack() {
  const left = JSON.parse(sessionStorage.getItem(LEFT_OPEN));
  sessionStorage.removeItem(LEFT_OPEN);
  if (!left) return;
  const source = { name: left.name, body: new URLSearchParams(left.texts), drafts: left.drafts };
  if (left.html) present(left.html, { ...source, isKept: true });
  else ask(source).catch((error) => showError(null, error));
}

addEventListener("updated", comeBack, { once: true });
