// Submitting the GM's forms: as a command, a download, or a request for a panel.

import { draftKey, dropper, forget, reset } from "./drafts.js";
import { clearError, showError } from "./errors.js";
import { adopt } from "./secret.js";
import { carried, dialog, open, present } from "./panels.js";
import { bodyOf, post } from "./link.js";
import { settle } from "./taps.js";

const CATCH_UP_MS = 2000;
const shown = () => document.getElementById("screen")?.dataset ?? {};
let queue = Promise.resolve();

function caughtUp(revision) {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(CATCH_UP_MS);
    signal.addEventListener("abort", resolve);
    const check = () => Number(shown().revision) >= revision && resolve();
    addEventListener("updated", check, { signal });
    check();
  });
}

/** Commands go one at a time, each naming the version on show, so that a stale page is refused. */
export function command(path, body, done = () => {}) {
  const sent = queue.then(async () => {
    // A check's id is guard enough, and lets the GM answer one while a player answers another.
    if (!body.has("check") && shown().version) body.set("version", shown().version);
    const reply = await (await post(path, body)).json();
    done(reply);
    dispatchEvent(new Event("commanded"));
    await caughtUp(reply.revision);
  });
  queue = sent.catch(() => {});
  settle(sent);
  return sent;
}

/** Empties what was typed, but keeps what was chosen from a list. */
function startAgain(form) {
  for (const field of form.querySelectorAll("input")) field.value = "";
  form.querySelector(".kept")?.remove();
  form.querySelector("input").focus();
}

function finish(form, reply) {
  if (reply.secret) {
    adopt(reply.secret);
    location.reload();
  }
  if (form.matches("[data-again]")) return startAgain(form);
  reset(form);
  form.closest(":popover-open")?.hidePopover();
  if (form.matches("[data-folds]")) form.closest("details").open = false;
  if (reply.panel) present(reply.panel);
  else if (form.matches("[data-once]")) form.remove();
  else if (dialog.contains(form) && !form.matches("[data-stay]")) dialog.close();
}

async function download(name, body) {
  const response = await post(`gm/download/${name}`, body);
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Sends the dice that are typed into waiting checks, and says whether all were taken. */
async function sendTypedDice() {
  for (const check of document.querySelectorAll(".check")) {
    if (check.querySelector("input:placeholder-shown")) continue;
    if (!(await attempt(check, check.querySelector("[value=dice]")))) return false;
  }
  return true;
}

async function submit(form, button) {
  if (button?.matches("[data-after-dice]") && !((await sendTypedDice()) && document.querySelector(".check"))) return;
  const body = bodyOf(form, button);
  const shared = document.getElementById(form.dataset.with);
  // The form's own fields come first, since those are what its button's label speaks of.
  const own = new Set(body.keys());
  for (const [name, value] of shared ? new FormData(shared) : []) if (!own.has(name)) body.append(name, value);
  const asked = button?.matches("[data-do], [data-open], [data-download]") ? button.dataset : form.dataset;
  if (asked.open) return open(asked.open, body, draftKey(form));
  if (asked.download) return download(asked.download, body);
  if (!asked.do || (button?.dataset.confirm && !confirm(button.dataset.confirm))) return;
  const byKeyboard = form.querySelector(":focus-visible") && matchMedia("(pointer: fine)").matches;
  const [drop, earlier] = [dropper(form), dialog.contains(form) ? carried() : []];
  await command(asked.to ?? `gm/do/${asked.do}`, body, (reply) => {
    drop();
    earlier.forEach(forget);
    finish(form, reply);
  });
  if (byKeyboard && document.activeElement === document.body) {
    const next = document.querySelector(".check input[type=number]") ?? document.querySelector("#onward button");
    next?.focus({ preventScroll: true });
  }
}

async function attempt(form, button) {
  clearError();
  form.ariaBusy = "true";
  try {
    await submit(form, button);
    return true;
  } catch (error) {
    showError(button ?? form, error);
    return false;
  } finally {
    form.ariaBusy = null;
  }
}

addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (!form.ariaBusy || form.matches("[data-repeatable]")) attempt(form, submitter);
});
