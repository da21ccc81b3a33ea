// Starting Python in a worker, and giving it each library as it is first imported.

import createPyodideModule from "../../../pyodide/pyodide.asm.js";
import { loadPyodide } from "../../../pyodide/pyodide.js";
import release from "../../../release.js";

const ROOT = new URL("../../../", import.meta.url);
const UNFETCHED = "Malady could not be fetched. Check your connection, and reload.";
const partAt = (name) => new URL(`parts/${name}.zip`, ROOT);

/** Pyodide tells of neither its progress nor a failure to start, so what it calls on is watched. */
export function watch(report, onfail) {
  const fail = (words) => new Promise(() => onfail(words));
  const [{ fetch }, { instantiateStreaming }] = [self, WebAssembly];
  let fetched = 0;
  const count = async (reader) => {
    for (let chunk; !(chunk = await reader.read()).done; ) report((fetched += chunk.value.length) / release.startingBytes, "Loading…");
  };
  self.fetch = async (...request) => {
    const response = await fetch(...request).catch(() => ({}));
    if (!response.ok) return fail(UNFETCHED);
    count(response.clone().body.getReader()).catch(() => fail(UNFETCHED));
    // Not every host knows the type of WebAssembly.
    if (!response.url.endsWith(".wasm") || response.headers.get("Content-Type") === "application/wasm") return response;
    return new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
  };
  WebAssembly.instantiateStreaming = (...given) =>
    instantiateStreaming(...given).catch(() => fail("This browser cannot run Malady. Update it, or try another."));
}

/** An import cannot wait for a promise. In a worker, a request that blocks holds up no page. */
function fetchedNow(name) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  try {
    request.open("GET", partAt(name), false);
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

export async function startPython(report) {
  const first = release.firstParts.map(async (name) => (await fetch(partAt(name))).arrayBuffer());
  const pyodide = await loadPyodide({ indexURL: new URL("pyodide/", ROOT).href, createPyodideModule });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  const unpack = (part) => pyodide.unpackArchive(part, "zip", { extractDir });
  for (const part of first) unpack(await part);
  pyodide.pyimport("malady.web.in_browser.parts").on_demand((module) => {
    if (!Object.hasOwn(release.parts, module)) return undefined;
    report(0, "Loading more of Malady…");
    const part = fetchedNow(release.parts[module]);
    if (part) unpack(part);
    return Boolean(part);
  });
  const answers = pyodide.pyimport("malady.web.in_browser.answers").Answers(report);

  function answer(...given) {
    const converted = given.map((each) => pyodide.toPy(each));
    const reply = answers(...converted);
    const [status, body, disposition] = reply.toJs();
    for (const each of [reply, ...converted]) each.destroy?.();
    return { status, body, disposition };
  }
  pyodide.FS.mkdir("/campaign");
  pyodide.FS.chdir("/campaign");
  return { files: pyodide.FS, answer };
}
