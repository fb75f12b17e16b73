// Keeps a copy of each troop page for offline.js to show. It is taken from the page itself, and so
// costs the server nothing.

import { forget, keep, openFor } from "./offline-copies.js";

const TRANSIENT = ".sheet, .scrim, .dock, .aside, .notices, [type=hidden]";
const { user, worker, status } = document.body.dataset;
const troop = location.pathname.match(/^(\/troops\/\w{16}\/)(print\/)?$/)?.[1];
let isGone = false;

function snapshot() {
  const page = document.querySelector("main").cloneNode(true);
  for (const part of page.querySelectorAll(TRANSIENT)) part.remove();
  for (const part of page.querySelectorAll(".content, [aria-current]")) {
    part.inert = false;
    part.removeAttribute("aria-current");
    part.classList.remove("beside");
  }
  page.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
  const name = page.querySelector("h1").textContent;
  return { path: location.pathname, name, seen: Date.now(), html: page.innerHTML };
}

function drop() {
  isGone = true;
  return forget(troop, `${troop}print/`);
}

async function start() {
  if (troop && status === "404") return drop();
  // An error page doesn't know who is looking.
  if (user === undefined) return;
  const cache = await openFor(user);
  if (troop) {
    const save = () => isGone || keep(cache, snapshot());
    document.addEventListener("screen:changed", save);
    document.addEventListener("screen:gone", drop);
    await save();
  }
  await navigator.serviceWorker.register(worker);
}

// Plain HTTP has no service workers, and a private window may refuse storage.
if (navigator.serviceWorker) start().catch(console.warn);
