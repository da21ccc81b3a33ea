// A player's page: follow the character, and answer its check.

import { clearError, showError } from "./errors.js";
import { post } from "./link.js";
import { follow } from "./live.js";
import { settle } from "./taps.js";

addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  clearError();
  const sent = post("/play/roll", new FormData(form, event.submitter));
  settle(document.body, sent);
  sent.catch((error) => showError(form, error));
});

let asked;
addEventListener("updated", () => {
  const form = document.querySelector(".ask");
  if (form && form !== asked) {
    clearError();
    scrollTo(0, 0);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  }
  asked = form;
});

follow("/play/stream");
