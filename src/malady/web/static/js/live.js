// Keeps the page in step with the server, which holds each request until it has something new to send.

import { restore } from "./drafts.js";
import { offerOthers, remember } from "./secret.js";
import { morph } from "./morph.js";
import { request } from "./link.js";
import { steadily } from "./taps.js";

const RETRY_MS = 1000;
const SILENCE_MS = 27000; // The server answers within twenty seconds.
const [page, offline, refused] = ["page", "offline", "refused"].map((id) => document.getElementById(id));

let asking;
let shown; // The content on show, while it is known to be current.
let remembered;

function show(html) {
  steadily(page, () => {
    morph(page, html);
    restore(page);
    dispatchEvent(new Event("updated"));
  });
  const { title = "Malady", holder } = page.firstElementChild.dataset;
  document.title = title;
  if (holder && holder !== remembered) {
    remember((remembered = holder));
    offerOthers();
  }
}

function refuse() {
  page.replaceChildren();
  document.title = "Malady";
  document.querySelector("dialog")?.close();
  offerOthers();
}

async function ask(path) {
  const mine = (asking = new AbortController());
  const watchdog = setTimeout(() => mine.abort(), SILENCE_MS);
  try {
    const response = await request(`${path}?seen=${shown?.mark ?? ""}`, { signal: mine.signal });
    refused.hidden = response.status !== 401;
    if (refused.hidden && !response.ok) throw new Error(await response.text());
    offline.hidden = true;
    if (!refused.hidden) refuse();
    else if (response.status === 200) {
      const [before, now] = [shown, await response.json()];
      shown = now;
      if (now.html === before?.html) dispatchEvent(new Event("visited"));
      else show(now.html);
    }
  } finally {
    clearTimeout(watchdog);
  }
}

function complain(error) {
  offline.textContent = `${error.name === "Error" ? error.message : "Malady cannot be reached."} Trying again…`;
  offline.hidden = false;
  dispatchEvent(new Event("disconnected"));
}

function nextChance() {
  return new Promise((resolve) => {
    document.addEventListener("visibilitychange", resolve, { once: true });
    if (!document.hidden && refused.hidden) setTimeout(resolve, RETRY_MS);
  });
}

export async function follow(path) {
  // A browser allows a host six connections, so a tab that is out of sight gives its own up. A request that was sent
  // over another network will never be answered.
  document.addEventListener("visibilitychange", () => document.hidden && asking.abort());
  addEventListener("online", () => asking.abort());
  for (;;) {
    const error = await ask(path).catch((error) => error);
    if (error && !document.hidden) complain(error);
    if (error || document.hidden || !refused.hidden) {
      shown = undefined;
      await nextChance();
    }
  }
}
