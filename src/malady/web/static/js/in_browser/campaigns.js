// The controls for campaigns that only the page itself can work: changing to another, and choosing a real file.

import { showError } from "../errors.js";
import { adopt } from "../secret.js";
import { ask } from "./transport.js";

const TYPES = [{ description: "Malady campaign", accept: { "application/x-malady": [".malady"] } }];

async function keepInFile(isResumed) {
  const { body: known } = await ask("storage/file");
  if (isResumed) await known.handle.requestPermission({ mode: "readwrite" });
  const chosen = isResumed ? [] : [["handle", await showSaveFilePicker({ suggestedName: known.name, types: TYPES })]];
  const { status, body } = await ask("storage/write", chosen);
  if (status !== 200) throw new Error(body);
}

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-campaign]")) {
    adopt(button.dataset.campaign || crypto.getRandomValues(new Uint32Array(2)).join("-"));
    location.reload();
  } else if (button?.matches("[data-file]")) {
    keepInFile(button.dataset.file === "resume").catch((error) => error.name === "AbortError" || showError(button, error));
  }
});

addEventListener("change", ({ target }) => target.matches("[data-submits]") && target.files.length && target.form.requestSubmit());
