// The bar that appears while any request keeps the GM waiting.

import { longestWait, request } from "./link.js";

const PATIENCE_MS = 700;
const FRAME_MS = 300;
const box = document.getElementById("progress");
const [words, bar] = box.children;
let [latest, isWatching, isAsking] = [null, false, false];

/** The server may be too busy to say, so the bar never waits for this. */
async function ask() {
  if (isAsking) return;
  isAsking = true;
  latest = await request("gm/progress")
    .then((response) => response.json())
    .catch(() => null);
  isAsking = false;
  if (box.matches(":popover-open")) draw();
}

function draw() {
  words.textContent = latest?.words ?? "Working…";
  if (latest) bar.value = latest.share;
  else bar.removeAttribute("value");
}

function show() {
  ask();
  draw();
  // Showing it afresh keeps it above a panel that has opened since.
  box.togglePopover(false);
  box.togglePopover(true);
}

addEventListener("asked", async () => {
  if (isWatching) return;
  [latest, isWatching] = [null, true];
  while (longestWait() !== undefined) {
    await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    if (longestWait() >= PATIENCE_MS) show();
    else box.togglePopover(false);
  }
  isWatching = false;
});

addEventListener("answered", () => longestWait() >= PATIENCE_MS || box.togglePopover(false));
