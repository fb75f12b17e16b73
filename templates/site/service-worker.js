// Answers when the network or the server fails, with the offline page and the files that it needs.

const CACHE = "static:{{ version }}";
const PAGE = "{% url 'offline' %}";
const FILES = {{ files|safe }};
const LEFT_ALONE = /^\/(api|battles)\//;
// Where the offline page has something to show, it is better than a long wait or an outage's page.
const COPIED = /^\/(troops\/(\w{16}\/(print\/)?)?)?$/;
const PATIENCE = 6000;

// A copy that was made before an upgrade names the icons by their old hash.
const unhashed = (path) => path.replace(/\.[0-9a-f]{12}\./, ".");

function standInFor({ method, mode, url }) {
  const { pathname } = new URL(url);
  if (method !== "GET" || LEFT_ALONE.test(pathname)) return null;
  return mode === "navigate" ? PAGE : FILES.find((file) => unhashed(file) === unhashed(pathname));
}

async function answer(request, stored) {
  const { pathname } = new URL(request.url);
  const standIn = await caches.match(stored, { cacheName: CACHE });
  // A file with a hash in its name never changes.
  if (standIn && stored === pathname && pathname !== unhashed(pathname)) return standIn;
  const isCopied = stored !== PAGE || COPIED.test(pathname);
  const failures = isCopied ? [502, 503, 504] : [502, 504];
  const asked = fetch(request).then((response) => (failures.includes(response.status) && standIn) || response, () => standIn);
  const waited = new Promise((resolve) => isCopied && standIn && setTimeout(resolve, PATIENCE, standIn));
  return Promise.race([asked, waited]);
}

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([PAGE, ...FILES]);
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith("static:") && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const stored = standInFor(event.request);
  if (stored) event.respondWith(answer(event.request, stored));
});
