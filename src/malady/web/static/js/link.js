// The link to the server: requests, each of which carries this page's secret.

import { secret } from "./secret.js";

const waiting = new Map(); // When each request that is on its way was sent.

/** No answer came. Unlike a refusal, this stops being true when the server is heard from again. */
export class Unreachable extends Error {}

let send = (path, options) => fetch(path, options);

/** Has requests answered by something other than a server. */
export const sendWith = (other) => (send = other);

/** An answer that is not Malady's comes from a proxy that could not reach it. */
export async function request(path, options) {
  const headers = { Authorization: `Bearer ${secret}` };
  const response = await send(path, { ...options, headers }).catch(() => undefined);
  if (response?.headers.has("X-Malady")) return response;
  throw new Unreachable("Malady cannot be reached.");
}

/** Resolves to the response, or rejects with words for the person who asked. */
export async function post(path, body, patienceMs, mine = new AbortController()) {
  if (patienceMs) setTimeout(() => waiting.has(mine) && mine.abort(), patienceMs);
  waiting.set(mine, performance.now());
  dispatchEvent(new Event("asked"));
  const response = await request(path, { method: "POST", body, signal: mine.signal }).catch(() => undefined);
  waiting.delete(mine);
  dispatchEvent(new Event("answered"));
  if (!response) throw new Unreachable("Malady cannot be reached. Check your connection and that it is running, then try again.");
  if (response.status === 413) throw new Error("That is too large to send. Split it into smaller parts.");
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** In milliseconds, or undefined if no request is on its way. */
export const longestWait = () => (waiting.size ? performance.now() - Math.min(...waiting.values()) : undefined);

/** What a form would send. A box for a number reads as empty if it holds anything else, so that is refused here. */
export function bodyOf(form, button) {
  if ([...form.elements].some((field) => field.validity.badInput)) throw new Error("That is not a number.");
  return new FormData(form, button);
}

// A request that was on its way when the connection died could wait for ever.
addEventListener("disconnected", () => waiting.forEach((_, each) => each.abort()));
