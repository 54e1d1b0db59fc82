// Serves the site from a cache, so that it works with no network. A new version is fetched in the
// background, and waits until the user takes it or closes the page. tools/bundle.ts defines FILES,
// and VERSION, which is a hash of them.
/* global self, caches, fetch, Response, URL, FILES, VERSION */

const HOME = self.registration.scope;
// Other copies of the site, and other sites, may share this host's caches.
const OWN_CACHES = `warodds ${HOME} `;
const CACHE = OWN_CACHES + VERSION;

/** The query gets past any cache on the way. The copy forgets that a host redirected the request,
 * since a browser will not open a page from such a response. */
async function fetchFresh(name) {
  const response = await fetch(`${name}?${VERSION}`, { cache: "reload" });
  if (!response.ok) {
    throw new Error(`${name} could not be fetched`);
  }
  return new Response(await response.blob(), {
    headers: { "Content-Type": response.headers.get("Content-Type") },
  });
}

async function fillCache() {
  const responses = await Promise.all(FILES.map(fetchFresh));
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((name, index) => cache.put(name, responses[index])));
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(OWN_CACHES) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** Another site on this host may have emptied the cache, and then it is filled again. */
async function serve(name, event) {
  const cached = await caches.match(name, { cacheName: CACHE });
  if (!cached) {
    event.waitUntil(fillCache());
  }
  return cached ?? fetch(event.request);
}

self.addEventListener("install", (event) => event.waitUntil(fillCache()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
// The only message is that the user has taken the update.
self.addEventListener("message", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  const name = address === HOME ? "index.html" : FILES.find((file) => address === HOME + file);
  if (name) {
    event.respondWith(serve(name, event));
  }
});
