// A refusal, shown beside whatever was refused. What was typed stays.

import { Unreachable } from "./link.js";

let shown;

export function clearError() {
  document.getElementById("error")?.remove();
}

export function showError(beside, error) {
  clearError();
  shown = error;
  const note = Object.assign(document.createElement("p"), { id: "error", className: "error", role: "alert" });
  note.textContent = error.message;
  const row = beside?.closest(".stack > .row:not(form)");
  if (row) row.after(note);
  else if (beside?.isConnected) (beside.closest("form, .card, .panel-body") ?? beside.parentElement).append(note);
  else {
    note.classList.add("banner");
    (document.querySelector("dialog[open]") ?? document.body).append(note);
  }
  note.scrollIntoView({ block: "nearest" });
}

addEventListener("click", (event) => event.target.closest("button, #error") && clearError());
addEventListener("updated", () => shown instanceof Unreachable && clearError());
