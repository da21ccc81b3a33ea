// Campaigns in IndexedDB. Each is a record, and its file in blocks, so that a command stores only what it changed.

const BLOCK = 16384;

export class Overtaken extends Error {}

const done = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
const blocksFrom = (id, first) => IDBKeyRange.bound([id, first], [id, Infinity]);

let opened;

function database() {
  if (opened) return opened;
  const request = indexedDB.open("malady", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("campaigns", { keyPath: "id" });
    request.result.createObjectStore("blocks");
  };
  // A browser can close the connection, as when a phone sleeps. The next use opens another.
  return (opened = done(request).then((connection) => Object.assign(connection, { onclose: () => (opened = undefined) })));
}

/** The work is kept whole or not at all, and this resolves only once it is on the disk. */
async function transaction(mode, work) {
  const open = (await database()).transaction(["campaigns", "blocks"], mode, { durability: "strict" });
  const ended = new Promise((resolve) => Object.assign(open, { oncomplete: () => resolve(), onabort: () => resolve(open.error ?? new DOMException("", "AbortError")) }));
  const result = await work(open.objectStore("campaigns"), open.objectStore("blocks")).catch((error) => {
    if (!open.error) open.abort();
    throw error;
  });
  const error = await ended;
  if (error) throw error;
  return result;
}

export const records = () => transaction("readonly", (campaigns) => done(campaigns.getAll()));

/** A campaign's record and the bytes of its file, as they were at one moment. */
export const load = (id) =>
  transaction("readonly", async (campaigns, blocks) => {
    const [record, pieces] = await Promise.all([done(campaigns.get(id)), done(blocks.getAll(blocksFrom(id, 0)))]);
    const bytes = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
    pieces.forEach((piece, number) => bytes.set(piece, number * BLOCK));
    return { record, bytes };
  });

/** The blocks in which one file differs from another. SQLite's pages are whole numbers of words. */
export function changedBlocks(before, after) {
  const [old, now] = [before, after].map((bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2));
  const changed = new Set(before.length === after.length ? [] : [Math.floor(after.length / BLOCK)]);
  for (let word = 0; word < now.length; word++) if (now[word] !== old[word]) changed.add(Math.floor(word / (BLOCK / 4)));
  return [...changed];
}

/** Stores a change, unless another tab has stored one since the record was as `seen`. */
export const save = (id, title, seen, bytes, changed) =>
  transaction("readwrite", async (campaigns, blocks) => {
    const record = await done(campaigns.get(id));
    if (record?.stamp !== seen?.stamp) throw new Overtaken();
    for (const number of changed) blocks.put(bytes.slice(number * BLOCK, (number + 1) * BLOCK), [id, number]);
    blocks.delete(blocksFrom(id, Math.ceil(bytes.length / BLOCK)));
    const stamp = crypto.getRandomValues(new Uint32Array(2)).join();
    const saved = { id, title, ...record, stamp, changedAt: Date.now(), changes: (record?.changes ?? 0) + 1 };
    campaigns.put(saved);
    return saved;
  });

/** Changes some of a record, as a function of it, but not its file. */
export const amend = (id, changes) =>
  transaction("readwrite", async (campaigns) => {
    const record = await done(campaigns.get(id));
    if (record) campaigns.put({ ...record, ...changes(record) });
  });

/** Notes that a copy has left the browser, of the campaign as it was in this record. */
export const copied = (was, more = {}) =>
  amend(was.id, (now) => ({ copiedAt: Date.now(), changes: Math.max(now.changes - was.changes, 0), ...more }));

export const remove = (id) =>
  transaction("readwrite", async (campaigns, blocks) => {
    campaigns.delete(id);
    blocks.delete(blocksFrom(id, 0));
  });
