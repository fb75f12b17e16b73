// Taps that must never be lost. Each is stored on this device until the server has answered it, and
// any page of the site sends what is waiting: in order, one at a time, each under its own key.

import { inBackground } from "./morphing.js";
import { csrfToken, enqueue, newKey, pause, screen } from "./screen.js";

const PREFIX = "tap:";
const PATIENCE = 4000;
const MOST_PATIENCE = 32_000;
const RETRY_AFTER = 1000;
const PROMPT = 3000;
// The server remembers a key for longer than this, so nothing that is still sent can count twice.
const TOO_OLD = 24 * 60 * 60 * 1000;

// For when the browser refuses storage.
const unstored = new Map();
let isSending = false;
let retry = null;
let patience = PATIENCE;

function stored() {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
    return names.map((name) => JSON.parse(localStorage.getItem(name))).filter(Boolean);
  } catch {
    return [];
  }
}

function put(tap) {
  try {
    localStorage.setItem(PREFIX + tap.key, JSON.stringify(tap));
  } catch {
    unstored.set(tap.key, tap);
  }
}

function remove({ key }) {
  if (!unstored.delete(key)) localStorage.removeItem(PREFIX + key);
}

const all = () => [...stored(), ...unstored.values()].sort((a, b) => a.place - b.place);
const announce = () => document.dispatchEvent(new Event("outbox:changed"));

export function pending() {
  const here = all().filter(({ page }) => page === location.pathname);
  return here.filter(({ key }) => !here.some(({ undoes }) => undoes === key));
}

// `about` is the caller's own: a label, and what to mark as pending.
export function post(order, about) {
  const place = (all().at(-1)?.place ?? 0) + 1;
  put({ ...about, order, place, key: newKey(), page: location.pathname, made: Date.now() });
  announce();
  flush();
}

// A tap that never left the device is simply dropped. Otherwise the undo goes only if the tap counts.
export function undo(order, about) {
  const mine = pending().filter((tap) => !order.seat || tap.seat === order.seat);
  const last = mine.findLast((tap) => tap.order.type !== "undo");
  if (!last || last.isTried) return post(order, { ...about, undoes: last?.key });
  remove(last);
  announce();
}

async function flush() {
  if (isSending) return;
  clearTimeout(retry);
  isSending = true;
  let isThrough = true;
  while (isThrough && all().length) {
    const flight = deliver(all()[0]).catch((error) => {
      if (error.name === "TimeoutError") patience = Math.min(2 * patience, MOST_PATIENCE);
      return false;
    });
    // Or the stream would show the tap as done while it still shows as pending.
    enqueue(() => Promise.race([flight, pause(RETRY_AFTER)]));
    isThrough = await flight;
  }
  if (isThrough) patience = PATIENCE;
  isSending = false;
  if (!isThrough) retry = setTimeout(flush, RETRY_AFTER);
}

async function deliver(tap) {
  if (Date.now() - tap.made > TOO_OLD) return refuse(tap, "It waited over a day, and was not sent.");
  put({ ...tap, isTried: true });
  const isHere = tap.page === location.pathname && screen();
  const query = isHere ? location.search.slice(1) : "";
  const response = await fetch(`${tap.page}?${query}`, {
    method: "POST",
    headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
    body: new URLSearchParams({ do: JSON.stringify(tap.order), key: tap.key, then: query }),
    signal: AbortSignal.timeout(patience),
  });
  const answer = await response.text();
  const isProblem = response.headers.get("Content-Type")?.includes("problem+json");
  const page = new DOMParser().parseFromString(answer, "text/html").getElementById("screen");
  // Anything else is a proxy's or a hotspot's answer, and not Bandolier's.
  if (response.status >= 500 || response.status === 429 || !(page || isProblem)) return false;
  const isPrompt = isHere && page && Date.now() - tap.made < PROMPT && !document.querySelector(".late");
  const why = isProblem ? JSON.parse(answer).detail : page.querySelector("[data-message]")?.dataset.message;
  remove(tap);
  if (isHere && page) {
    const notices = response.ok || !isPrompt ? [] : [...page.querySelector("#notices").children];
    document.getElementById("notices").replaceChildren(...notices);
    const isCurrent = query === location.search.slice(1) && Number(page.dataset.seq) >= Number(screen().dataset.seq);
    if (isCurrent) await inBackground(() => Idiomorph.morph(screen(), page));
    document.dispatchEvent(new Event("screen:changed"));
  }
  return response.ok ? (announce(), true) : refuse(tap, isPrompt ? null : why);
}

function refuse(tap, why) {
  remove(tap);
  all().filter(({ undoes }) => undoes === tap.key).forEach(remove);
  if (why) sayLate(`${tap.label ?? "A tap"} did not count. ${why}`);
  announce();
  document.dispatchEvent(new Event("outbox:refused"));
  return true;
}

// The player may not be looking, so this stays until it is dismissed.
function sayLate(text) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  let box = document.querySelector(".late");
  if (!box) {
    box = make("div", { className: "late", role: "alert" });
    box.append(make("button", { className: "button", textContent: "OK", onclick: () => box.remove() }));
    document.body.append(box);
  }
  const line = [...box.children].find((said) => said.dataset.text === text) ?? box.appendChild(make("p"));
  Object.assign(line.dataset, { text, count: Number(line.dataset.count ?? 0) + 1 });
  line.textContent = line.dataset.count > 1 ? `${text} (${line.dataset.count} taps)` : text;
}

addEventListener("online", flush);
addEventListener("pageshow", flush);
addEventListener("storage", announce);
document.addEventListener("visibilitychange", flush);
