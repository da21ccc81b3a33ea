// Stands where the server would. A page's secret names its campaign.
//
// One worker runs the table. Panels that can take seconds go to a second, where they hold up no roll.

import release from "../../../release.js";
import { sendWith } from "../link.js";
import { secret } from "../secret.js";
import { Helper } from "./helper.js";

const LONG_POLL_MS = 20000;
const ABANDONED_MS = 3000; // A new worker takes about this long to start, so a shorter job is left to finish.
const tabs = new BroadcastChannel(`malady ${new URL(".", location)}`);
const changes = new EventTarget();

let table;
let second;
let turn = Promise.resolve();
let content; // A promise of the page as it is, or nothing if it has changed.

export const ask = (path, fields = [], { campaign = secret || "first", helper = table } = {}) => helper.ask({ campaign, path, fields });

const when = (target, event) => new Promise((resolve) => target.addEventListener(event, () => resolve(), { once: true }));

function changed() {
  content = undefined;
  changes.dispatchEvent(new Event("change"));
}

/** It answers in time however busy the worker is, or the page would take the line for dead. */
async function live(seen) {
  if (!seen) content = undefined;
  const late = when(AbortSignal.timeout(LONG_POLL_MS), "abort").then(() => ({ status: 204 }));
  for (;;) {
    const change = when(changes, "change");
    content ??= ask("gm/live").then((answer) => ({ ...answer, mark: String(performance.now()) }));
    const now = await Promise.race([content, late]);
    if (now.status !== 200) return now;
    if (now.mark !== seen) return { status: 200, body: JSON.stringify({ html: now.body, mark: now.mark }) };
    if (await Promise.race([change, late])) return late;
  }
}

async function apart(path, fields, signal) {
  signal.throwIfAborted();
  const helper = (second ??= new Helper());
  let isDone = false;
  const stop = () => {
    helper.stop();
    second = undefined;
  };
  await helper.started.catch((error) => {
    stop();
    throw error;
  });
  signal.throwIfAborted();
  when(signal, "abort").then(() => setTimeout(() => isDone || stop(), ABANDONED_MS));
  return ask(path, fields, { helper }).finally(() => (isDone = true));
}

function answer(address, { body = [], signal }) {
  const [path, query] = address.split("?");
  const fields = [...new URLSearchParams(query), ...body];
  if (path === "gm/live") return live(new URLSearchParams(query).get("seen"));
  if (path === "gm/progress") return { status: 200, body: JSON.stringify(table.progress ?? second?.progress ?? null) };
  if (!release.slowPanels.includes(path.replace("gm/show/", ""))) return ask(path, fields);
  return (turn = turn.then(() => apart(path, fields, signal)).catch((error) => ({ status: 503, body: error.message })));
}

async function send(address, options) {
  const dropped = options.signal ? [when(options.signal, "abort").then(() => options.signal.throwIfAborted())] : [];
  const { status, body, disposition = "" } = await Promise.race([answer(address, options), ...dropped]);
  return new Response(body, { status, headers: { "X-Malady": "yes", "Content-Disposition": disposition } });
}

export function connect(helper) {
  table = helper;
  table.onchange = () => {
    changed();
    tabs.postMessage("changed");
  };
  tabs.onmessage = changed;
  sendWith(send);
}
