// What is typed in a form is kept until its command succeeds or it is discarded: across closing, reloading and a
// restart of the server.
//
// A draft belongs to what its form would do: the command and the hidden fields that say to whom. So two forms for one
// job share a draft, and a die typed for one check is never offered for another. A form may name its draft itself with
// data-draft. Fields inside data-unkept or data-filled are left out.

import { secret } from "./secret.js";
import { isEdited, redraw } from "./morph.js";

const PREFIX = "malady-draft ";
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;
const unstored = new Map(); // Files, and text too large for storage, last only as long as the page.
const settled = new WeakSet(); // Fields that need no filling in.

const isBox = (field) => field.type === "checkbox";
const nameOf = (field) => (isBox(field) ? `${field.name}=${field.value}` : field.name);
const property = (field) => (isBox(field) ? "checked" : field.type === "file" ? "files" : "value");
const isKept = (field) =>
  field.matches("input[name]:not([type=hidden], [type=radio]), select[name], textarea[name]") &&
  !field.closest("[data-unkept], [data-filled]");

export function draftKey(form) {
  if (!(form.dataset.draft ?? form.dataset.do)) return undefined;
  const hidden = [form, document.getElementById(form.dataset.with)]
    .flatMap((each) => [...(each?.querySelectorAll("input[type=hidden]") ?? [])])
    .map((field) => [field.name, field.value]);
  return `${PREFIX}${secret} ${form.dataset.draft ?? `${form.dataset.do}?${new URLSearchParams(hidden)}`}`;
}

const read = (key) => unstored.get(key) ?? JSON.parse(localStorage.getItem(key))?.fields ?? {};

export function forget(key) {
  unstored.delete(key);
  localStorage.removeItem(key);
}

function write(key, fields) {
  forget(key);
  if (!Object.keys(fields).length) return;
  const texts = Object.entries(fields).filter(([, value]) => !(value instanceof FileList));
  if (texts.length < Object.keys(fields).length) unstored.set(key, fields);
  try {
    localStorage.setItem(key, JSON.stringify({ at: Date.now(), fields: Object.fromEntries(texts) }));
  } catch {
    unstored.set(key, fields);
  }
}

/** Returns what drops this form's part of its draft. By the time its command succeeds, the form may be gone. */
export function dropper(form) {
  const [key, names] = [draftKey(form), [...form.elements].map(nameOf)];
  return () => write(key, Object.fromEntries(Object.entries(read(key)).filter(([name]) => !names.includes(name))));
}

export const hasDraft = (form) => Object.keys(read(draftKey(form))).length > 0;

function isAsGiven(field) {
  if (isBox(field)) return field.checked === field.defaultChecked;
  if (!field.options) return field.value === field.defaultValue;
  return field.value === ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
}

function keep(field) {
  const key = field.form && isKept(field) && draftKey(field.form);
  if (!key) return;
  settled.add(field);
  const fields = { ...read(key), [nameOf(field)]: field[property(field)] };
  if (isAsGiven(field)) delete fields[nameOf(field)];
  write(key, fields);
}

/** Fills in each field that is new to the page, and says whether that changed any. */
function fill(form) {
  const fresh = [...form.elements].filter((field) => !settled.has(field) && isKept(field));
  const draft = fresh.length ? read(draftKey(form)) : {};
  fresh.forEach((field) => settled.add(field));
  const changed = fresh.filter((field) => nameOf(field) in draft && field[property(field)] !== draft[nameOf(field)]);
  for (const field of changed) {
    field[property(field)] = draft[nameOf(field)];
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return changed.length > 0;
}

/** A draft that comes back says so, or it could be sent unnoticed. */
function announce(form) {
  if (form.querySelector(".kept")) return;
  form.prepend(document.getElementById("kept").content.cloneNode(true));
}

/** Puts drafts back in the forms that have appeared. The draft `sent` has been through the server, whose reply stands. */
export function restore(within, sent) {
  for (const form of within.querySelectorAll("form[data-do], form[data-draft]")) {
    if (draftKey(form) === sent) [...form.elements].forEach((field) => settled.add(field));
    else if (fill(form) && form.closest("dialog")) announce(form);
  }
}

/** Empties a form, down to what the server last said. */
export function reset(form) {
  const stale = isEdited(form);
  form.querySelector(".kept")?.remove();
  form.reset();
  if (stale) redraw(form);
}

/** For a form that stays on the page while out of sight. Its draft may have been changed or used elsewhere since. */
export function reopen(form) {
  reset(form);
  [...form.elements].forEach((field) => settled.delete(field));
  if (fill(form)) announce(form);
}

addEventListener("input", ({ target }) => keep(target));
addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());

for (const key of Object.keys(localStorage)) {
  if (key.startsWith(PREFIX) && JSON.parse(localStorage.getItem(key)).at < Date.now() - KEPT_MS) forget(key);
}
