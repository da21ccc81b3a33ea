// Enter does what the focused field suggests. A browser would press the form's first button, wherever that is.
//
// data-enter, on a field or on anything around it, is "preview" to work the form's preview out at once, "choose" to go
// on to the buttons without pressing one, or else a selector for the button to press.

import { preview } from "./previews.js";

addEventListener("keydown", (event) => {
  const { target: field, key, isComposing } = event;
  const action = key === "Enter" && !isComposing && field.form && field.closest("[data-enter]")?.dataset.enter;
  if (!action || !field.matches("input:not([type=file]), select")) return;
  event.preventDefault();
  if (action === "preview") preview(field.form);
  else if (action === "choose") field.form.querySelector("button:not([type=button])").focus();
  else field.form.querySelector(action)?.click();
});
