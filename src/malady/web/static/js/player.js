// A player's page: follow the character, answer its check, and use what it carries.

import { dropper } from "./drafts.js";
import { clearError, showError } from "./errors.js";
import { follow } from "./live.js";
import { markRead, showNews } from "./news.js";
import { bodyOf, post, Unreachable } from "./link.js";
import { settle } from "./taps.js";

const PATIENCE_MS = 6000;
const RETRY_MS = 1000;
const TRIES = 4;

/** A roll or deed has a name, so the server counts it once however often it arrives. */
async function send(form, button) {
  markRead();
  const [body, drop] = [bodyOf(form, button), dropper(form)];
  body.set("roll", crypto.getRandomValues(new Uint32Array(2)).join());
  for (let tries = 1; ; tries++) {
    try {
      return await post(`play/${form.dataset.do}`, body, PATIENCE_MS).then(drop);
    } catch (error) {
      if (!(error instanceof Unreachable) || tries === TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.ariaBusy) return;
  clearError();
  form.ariaBusy = "true";
  const sent = send(form, event.submitter);
  settle(sent);
  await sent.catch((error) => showError(form, error));
  form.ariaBusy = null;
});

let asked;
addEventListener("updated", () => {
  const form = document.querySelector(".ask");
  const fresh = form && form !== asked;
  const told = showNews(fresh);
  if (fresh) {
    clearError();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  }
  // Someone who is typing a die is left where they are.
  if (fresh || (told && !form?.contains(document.activeElement))) scrollTo(0, 0);
  asked = form;
});

follow("play/live");
