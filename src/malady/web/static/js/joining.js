// Showing and hiding the row in which creatures are added.

import { reopen } from "./drafts.js";

function hide(row) {
  row.removeAttribute("data-shown");
  document.querySelector(`[data-show=${row.id}]`).focus();
}

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-hide]")) hide(button.form);
  if (button?.matches("[data-show]")) {
    const row = document.getElementById(button.dataset.show);
    reopen(row);
    row.toggleAttribute("data-shown", true);
    row.querySelector("input").focus();
    row.querySelector("input").select();
  }
});

addEventListener("keydown", ({ key, target }) => key === "Escape" && target.form?.matches("[data-shown]") && hide(target.form));

// What was typed goes on to the full sheet, which takes the row's place.
addEventListener("submit", ({ target, submitter }) => target.matches("[data-shown]") && submitter?.dataset.open && hide(target));
