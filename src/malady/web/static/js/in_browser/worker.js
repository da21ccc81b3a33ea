// Runs Malady on a copy of the stored campaign. A change is answered only once it has been stored in turn.

import { startPython, watch } from "./python.js";
import * as realFile from "./real_file.js";
import * as storage from "./storage.js";

const WRITING_MS = 1000;
const LONGEST_TITLE = 60;
const NOTHING = { record: undefined, bytes: new Uint8Array() };
const DONE = { status: 200, body: JSON.stringify({ revision: 0 }) };

let python;
let held = NOTHING; // What was last loaded or stored.
let file; // The name that Python's copy of that has, while it is a true one.
let writing;

const report = (share, words) => postMessage({ progress: { share, words } });
const refusal = (body) => ({ status: 400, body });

/** A title is also the name of a file, on any system. */
function titled(wanted, others) {
  const plain = wanted.replace(/[\p{Cc}\\/:*?"<>|$`]/gu, " ").trim().replace(/\.(malady|json)$/i, "");
  const title = [...plain].slice(0, LONGEST_TITLE).join("").replace(/^[\s.-]+|[\s.]+$/g, "") || "Campaign";
  for (let number = 1; ; number++) {
    const numbered = number > 1 ? `${title} ${number}` : title;
    if (!others.some((other) => other.title === numbered)) return numbered;
  }
}

function layOut(name) {
  if (file === name) return;
  for (const old of python.files.readdir(".").filter((each) => !/^\.\.?$/.test(each))) python.files.unlink(old);
  if (held.record) python.files.writeFile(name, held.bytes);
  file = name;
}

/** As Python's `Storage`. */
async function described(records, id) {
  const describe = async (record) => ({ ...record, handle: null, file: record.handle?.name, fileState: await realFile.stateOf(record) });
  const campaigns = await Promise.all(records.toSorted((one, other) => other.changedAt - one.changedAt).map(describe));
  return JSON.stringify({
    now: Date.now(),
    campaigns,
    current: campaigns.find((each) => each.id === id) ?? null,
    isPersistent: Boolean(await navigator.storage?.persisted()),
    canWriteFiles: "FileSystemHandle" in self && "queryPermission" in FileSystemHandle.prototype,
  });
}

async function store(id, title) {
  const bytes = python.files.analyzePath(file).exists ? python.files.readFile(file) : NOTHING.bytes;
  const changed = storage.changedBlocks(held.bytes, bytes);
  if (!changed.length) return;
  held = { record: await storage.save(id, title, held.record, bytes, changed), bytes };
  postMessage({ changed: true });
  if (!held.record.handle) return;
  clearTimeout(writing);
  writing = setTimeout(() => realFile.write(id).then(() => postMessage({ changed: true })), WRITING_MS);
}

async function askPython(id, path, fields, records) {
  const files = fields.filter(([, value]) => value.name).map(([, value]) => value);
  const uploads = await Promise.all(files.map(async (each) => [each.name, new Uint8Array(await each.arrayBuffer())]));
  const pairs = fields.filter(([, value]) => typeof value === "string");
  const title = records.find((each) => each.id === id)?.title ?? titled(new Map(pairs).get("title") ?? files[0]?.name ?? "", records);
  layOut(`${title}.malady`);
  const isCommand = /^gm\/(do|restore)/.test(path);
  try {
    const answer = python.answer(file, await described(records, id), path, pairs, uploads);
    if (isCommand && answer.status === 200) await store(id, title);
    else if (isCommand) file = undefined;
    return answer;
  } catch (error) {
    file = undefined;
    // Python cannot go on once it has run out of stack or memory.
    if (error.pyodide_fatal_error) python = await startPython(report);
    throw error;
  }
}

/** Requests about the storage itself, which a server has no need of. */
const OWN = {
  async "gm/download/copy"({ record }) {
    await storage.copied(record).catch(() => {}); // With storage full, the copy matters all the more.
    return { status: 200, body: held.bytes, disposition: `attachment; filename*=UTF-8''${encodeURIComponent(`${record.title}.malady`).replaceAll("'", "%27")}` };
  },
  async "storage/rename"({ record, given, records }) {
    await storage.amend(record.id, () => ({ title: titled(given.get("title"), records.filter((each) => each !== record)) }));
  },
  "storage/delete": ({ given }) => storage.remove(given.get("campaign")),
  "storage/file": ({ record }) => ({ status: 200, body: { handle: record.handle, name: `${record.title}.malady` } }),
  async "storage/write"({ record, given }) {
    if (given.has("handle")) await storage.amend(record.id, () => ({ handle: given.get("handle"), writtenAt: null, trouble: null }));
    await realFile.write(record.id);
  },
  "storage/stop_writing": ({ record }) => storage.amend(record.id, () => ({ handle: null })),
};

async function answer({ campaign: id, path, fields }) {
  const records = await storage.records();
  const record = records.find((each) => each.id === id);
  if (record?.stamp !== held.record?.stamp) [held, file] = [await storage.load(id), undefined];
  if (!(path in OWN)) return askPython(id, path, fields, records);
  if (!record && path !== "storage/delete") return refusal("This campaign has been deleted.");
  const given = await OWN[path]({ record, records, given: new Map(fields) });
  postMessage({ changed: true });
  return given ?? DONE;
}

function explained(error) {
  if (error instanceof storage.Overtaken) return "Another tab has just changed this campaign, so nothing was done. Look, and try again.";
  if (error.name === "QuotaExceededError") {
    return "This browser’s storage is full, so nothing has changed. Save a copy under Campaigns, and then free some space.";
  }
  if (error.pyodide_fatal_error) return "That is too large or too deeply nested for a browser, so nothing has changed. Split it.";
  if (error.name === "NotReadableError") return "That file could not be read. Choose it again.";
  if (error instanceof DOMException) {
    return "This browser will not let Malady use its storage, so nothing has changed. Allow this site’s data, and reload.";
  }
  console.error(error);
  return "Malady has met a fault, and nothing has changed. Reload the page.";
}

let turn = Promise.resolve();
onmessage = ({ data }) => {
  turn = turn.then(async () => {
    const reply = await answer(data).catch((error) => ({ status: 500, body: explained(error) }));
    postMessage({ id: data.id, ...reply });
  });
};

const fail = (failure) => postMessage({ failure });
watch(report, fail);
Promise.all([startPython(report), storage.records()]).then(
  ([started]) => {
    python = started;
    postMessage({ started: true });
  },
  (error) => fail(explained(error)),
);
