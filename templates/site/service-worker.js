// Answers only when the network fails, and then with the offline page and the files that it needs.

const CACHE = "static:{{ version }}";
const PAGE = "{% url 'offline' %}";
const FILES = {{ files|safe }};
const LEFT_ALONE = /^\/(api|battles)\//;

// A copy that was made before an upgrade names the icons by their old hash.
const unhashed = (path) => path.replace(/\.[0-9a-f]{12}\./, ".");

function standIn({ method, mode, url }) {
  const { pathname } = new URL(url);
  if (method !== "GET" || LEFT_ALONE.test(pathname)) return null;
  return mode === "navigate" ? PAGE : FILES.find((file) => unhashed(file) === unhashed(pathname));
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
  const stored = standIn(event.request);
  if (stored) event.respondWith(fetch(event.request).catch(() => caches.match(stored, { cacheName: CACHE })));
});
