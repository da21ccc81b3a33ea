// The controls for campaigns that only the page itself can work: changing to another, and choosing a real file.

import { showError } from "../errors.js";
import { adopt } from "../secret.js";
import { ask } from "./transport.js";

const TYPES = [{ description: "Malady campaign", accept: { "application/x-malady": [".malady"] } }];

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

function changeTo(id) {
  adopt(id);
  location.reload();
}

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
    changeTo(button.dataset.campaign || newId());
  } else if (button?.matches("[data-file]")) {
    keepInFile(button.dataset.file === "resume").catch((error) => error.name === "AbortError" || showError(button, error));
  }
});

addEventListener("change", ({ target }) => {
  if (!target.matches("[data-submits]") || !target.files.length) return;
  target.form.requestSubmit();
  target.value = ""; // Or choosing the same file again would do nothing.
});

// A campaign that is dropped anywhere is opened, and not read for stat blocks.
addEventListener(
  "drop",
  (event) => {
    const { files } = event.dataTransfer;
    if (files.length !== 1 || !/\.malady$/i.test(files[0].name)) return;
    event.preventDefault();
    event.stopPropagation();
    const id = newId();
    ask("gm/do/open_file", [["campaign", files[0]]], { campaign: id }).then(({ status, body }) =>
      status === 200 ? changeTo(id) : showError(null, new Error(body)),
    );
  },
  { capture: true },
);
