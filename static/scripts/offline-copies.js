// The offline copies of troop pages. One cache holds them, and is named for the user who saw them.

const PREFIX = "copies:";
const MOST = 40;

const names = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

// Drops what anyone else saw. A tab that they left open then writes to a cache that no one can read.
export async function openFor(user) {
  for (const name of await names()) {
    if (name !== PREFIX + user) await caches.delete(name);
  }
  return caches.open(PREFIX + user);
}

export async function keep(cache, copy) {
  await cache.put(copy.path, new Response(JSON.stringify(copy)));
  for (const oldest of (await cache.keys()).slice(0, -MOST)) await cache.delete(oldest);
}

export async function forget(...paths) {
  for (const name of await names()) {
    const cache = await caches.open(name);
    await Promise.all(paths.map((path) => cache.delete(path)));
  }
}

export async function all() {
  const [name] = await names();
  const stored = name ? await (await caches.open(name)).matchAll() : [];
  return Promise.all(stored.map((response) => response.json()));
}
