// The secret in this page's link, and requests that carry it.
//
// It is kept in storage and not in a cookie: storage belongs to one port, whereas a cookie would be sent to every
// other server on this computer. It leaves the address bar at once, since screens get shared.

const key = `malady-${document.body.dataset.link}`;

export function remember(secret) {
  // Each tab keeps its own, so one phone can hold two characters. A new tab takes the latest.
  sessionStorage.setItem(key, secret);
  localStorage.setItem(key, secret);
}

if (/^#[\w-]+$/.test(location.hash)) remember(location.hash.slice(1));
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());

export function request(path, options) {
  const secret = sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "";
  return fetch(path, { ...options, headers: { Authorization: `Bearer ${secret}` } });
}

/** Resolves to the response, or rejects with words for the person who asked. */
export async function post(path, body) {
  const response = await request(path, { method: "POST", body }).catch(() => {
    throw new Error("Malady cannot be reached. Check that it is running, then try again.");
  });
  if (response.status === 413) throw new Error("That is too large to send. Split it into smaller parts.");
  if (!response.ok) throw new Error(await response.text());
  return response;
}
