// Keeping a campaign in a real file as well, in the browsers that allow it.

import * as storage from "./storage.js";

const mayWrite = async (handle) => (await handle.queryPermission({ mode: "readwrite" })) === "granted";

export async function stateOf({ handle, trouble }) {
  if (!handle) return null;
  return trouble ?? ((await mayWrite(handle)) ? "writing" : "paused");
}

/** Brings the file up to date, unless something else has written to it: that may be a game played when installed. */
export const write = (id) =>
  navigator.locks.request(`malady file ${id}`, async () => {
    const { record, bytes } = await storage.load(id);
    const { handle, writtenAt } = record ?? {};
    if (!handle || !(await mayWrite(handle))) return;
    try {
      if (writtenAt && (await handle.getFile()).lastModified !== writtenAt) return await storage.amend(id, () => ({ trouble: "changed" }));
      // The browser writes beside the file, and puts that in its place only once it is whole.
      const stream = await handle.createWritable();
      await stream.write(bytes);
      await stream.close();
      await storage.copied(record, { writtenAt: (await handle.getFile()).lastModified, trouble: null });
    } catch {
      await storage.amend(id, () => ({ trouble: "failed" }));
    }
  });
