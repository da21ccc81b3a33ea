// Submitting the GM's forms: as a command, a download, or a request for a panel.

import { clearError, showError } from "./errors.js";
import { post, remember } from "./link.js";
import { dialog, open, present } from "./panels.js";
import { settle } from "./taps.js";

const CATCH_UP_MS = 2000;
const shown = () => Number(document.getElementById("screen")?.dataset.revision ?? 0);
let queue = Promise.resolve();

function caughtUp(revision) {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(CATCH_UP_MS);
    signal.addEventListener("abort", resolve);
    addEventListener("updated", () => shown() >= revision && resolve(), { signal });
    if (shown() >= revision) resolve();
  });
}

/** Commands go one at a time, each naming the revision on show, so that a stale page is refused. */
export function command(path, body, done = () => {}) {
  const sent = queue.then(async () => {
    // A check's id is guard enough, and lets the GM answer one while a player answers another.
    if (!body.has("check") && shown()) body.set("revision", shown());
    const reply = await (await post(path, body)).json();
    done(reply);
    dispatchEvent(new Event("commanded"));
    await caughtUp(reply.revision);
  });
  queue = sent.catch(() => {});
  settle(document.body, sent);
  return sent;
}

/** Empties what was typed, but keeps what was chosen from a list. */
function startAgain(form) {
  for (const field of form.querySelectorAll("input")) field.value = "";
  form.querySelector("input").focus();
}

function finish(form, reply) {
  if (reply.secret) {
    remember(reply.secret);
    location.reload();
  }
  if (form.matches("[data-again]")) return startAgain(form);
  form.reset();
  form.closest(":popover-open")?.hidePopover();
  if (reply.panel) present(reply.panel);
  else if (form.matches("[data-once]")) form.remove();
  else if (dialog.contains(form) && !form.matches("[data-stay]")) dialog.close();
}

async function download(name, body) {
  const response = await post(`/gm/download/${name}`, body);
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  URL.revokeObjectURL(link.href);
}

async function submit(form, button) {
  const body = new FormData(form, button);
  const shared = document.getElementById(form.dataset.with);
  for (const [name, value] of shared ? new FormData(shared) : []) body.append(name, value);
  const asked = button?.matches("[data-do], [data-open], [data-download]") ? button.dataset : form.dataset;
  if (asked.open) return open(asked.open, body);
  if (asked.download) return download(asked.download, body);
  if (!asked.do || (button?.dataset.confirm && !confirm(button.dataset.confirm))) return;
  const byKeyboard = form.querySelector(":focus-visible") && matchMedia("(pointer: fine)").matches;
  await command(asked.to ?? `/gm/do/${asked.do}`, body, (reply) => finish(form, reply));
  if (byKeyboard && document.activeElement === document.body) {
    const next = document.querySelector(".check input[type=number]") ?? document.querySelector("#onward button");
    next?.focus({ preventScroll: true });
  }
}

addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (form.ariaBusy && !form.matches("[data-repeatable]")) return;
  clearError();
  form.ariaBusy = "true";
  await submit(form, submitter).catch((error) => showError(submitter ?? form, error));
  form.ariaBusy = null;
});
