// A menu with data-sample-for adds the chosen wording to the end of that field, on a line of its own.

addEventListener("change", ({ target: menu }) => {
  if (!menu.dataset?.sampleFor || !menu.value) return;
  const field = document.getElementById(menu.dataset.sampleFor);
  const before = field.value.replace(/[\s;]+$/, "");
  field.value = before ? `${before}\n${menu.value}` : menu.value;
  menu.value = "";
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
