// Starts Malady with no server: the GM's own page, with its requests answered by workers.

import { Helper } from "./helper.js";

const loading = document.getElementById("loading");

function fail(words) {
  loading.querySelector("progress").hidden = true;
  Object.assign(loading.lastElementChild, { className: "error", role: "alert", textContent: words });
}

/** Once all is on show, the rest is fetched for use offline, and the browser is asked to keep what is stored. */
function settleIn() {
  loading.remove();
  navigator.serviceWorker?.register("../offline.js").catch(() => {}); // Without it, Malady still works online.
  addEventListener("commanded", () => navigator.storage?.persist?.(), { once: true });
}

async function start() {
  const table = new Helper(({ share }) => (loading.querySelector("progress").value = share));
  try {
    localStorage.setItem("malady-stores", "yes");
  } catch {
    throw new Error("This browser will not let Malady store anything. Allow this site’s data, or free some space, and reload.");
  }
  const { connect } = await import("./transport.js");
  connect(table);
  await Promise.all([import("../gm.js"), import("./campaigns.js"), table.started]);
}

addEventListener("updated", settleIn, { once: true });
start().catch((error) => fail(error.message));
