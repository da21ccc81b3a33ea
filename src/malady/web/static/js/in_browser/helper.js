// The page's end of a worker that runs Malady.

export class Helper {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #waiting = new Map();
  #asked = 0;
  /** How far its present job has got, if it has said. */
  progress = null;
  /** Called when it has changed what is stored. */
  onchange = () => {};

  constructor(onprogress = () => {}) {
    this.started = new Promise((resolve, reject) => {
      this.#worker.onerror = () => reject(new Error("Malady could not be fetched. Check your connection, and reload."));
      this.#worker.onmessage = ({ data }) => {
        if (data.progress) onprogress((this.progress = data.progress));
        else if (data.changed) this.onchange();
        else if (data.failure) reject(new Error(data.failure));
        else if (data.started) resolve();
        else this.#answer(data.id, data);
      };
    });
  }

  #answer(id, answer) {
    this.progress = null;
    this.#waiting.get(id)?.(answer);
    this.#waiting.delete(id);
  }

  /** Resolves to { status, body, disposition }. Requests are answered in turn. */
  async ask(request) {
    await this.started;
    const id = ++this.#asked;
    this.#worker.postMessage({ id, ...request });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  stop() {
    this.#worker.terminate();
    for (const id of this.#waiting.keys()) this.#answer(id, { status: 503, body: "That was interrupted. Open it again." });
  }
}
