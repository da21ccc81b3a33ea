// Suggestions for each item of a list that is typed with commas. A browser matches them against the whole field, so
// whatever stands before the last comma is put in front of each.

function suggest({ target: field }) {
  if (!field.matches?.("input[list][data-several]")) return;
  const [earlier] = field.value.match(/^.*,\s*/) ?? [""];
  for (const option of field.list.options) option.value = earlier + option.dataset.name;
}

addEventListener("input", suggest);
addEventListener("focusin", suggest);
