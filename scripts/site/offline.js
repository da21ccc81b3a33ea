// The service worker, which keeps one whole release for use offline.
//
// A new release takes over only once all of it has been fetched. Its files are in a folder of their own, and the release
// before it is kept, so a page that is still open goes on with the files that it began with.

// The build puts RELEASE and FILES above this.
const PREFIX = `malady ${registration.scope} `;

async function install() {
  const cache = await caches.open(PREFIX + RELEASE);
  await cache.addAll(FILES.map((file) => `${RELEASE}/${file}`));
  await skipWaiting();
}

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + RELEASE);
  // One that was never fetched in full is empty.
  const sizes = await Promise.all(others.map(async (name) => (await (await caches.open(name)).keys()).length));
  const kept = others.findLast((_, place) => sizes[place]);
  await Promise.all(others.filter((name) => name !== kept).map((name) => caches.delete(name)));
  await clients.claim();
}

async function respond(request) {
  const isThePage = [registration.scope, `${registration.scope}index.html`].includes(request.url.split(/[?#]/)[0]);
  const kept = await caches.match(isThePage ? `${RELEASE}/page.htm` : request, { ignoreVary: true });
  if (!(kept && isThePage)) return kept ?? fetch(request);
  // A browser refuses a page that its host had redirected to, as some do.
  return new Response(kept.body, { headers: { "Content-Type": "text/html" } });
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
