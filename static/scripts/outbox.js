// Every tap that changes something. Each is stored on this device until the server has answered it,
// and any page of the site sends what is waiting: in order, one at a time, each under its own key.
//
// A tap has an `order`, or a form's `fields`, or both. One with a `query` goes to that address, and
// its answer is the next screen. One without is instant: the page shows it at once, as pending.

import { announce } from "./notices.js";
import { enqueue, pause, request } from "./queue.js";
import { screen, screenIn, whileBusy } from "./screen.js";

const PREFIX = "tap:";
const PATIENCE = 4000;
const MOST_PATIENCE = 32_000;
const RETRY_AFTER = 1000;
// A tap that breaks the server would otherwise hold up all behind it.
const MOST_FAULTS = 3;
// The server remembers a key for longer than this, so nothing that is still sent can count twice.
const TOO_OLD = 24 * 60 * 60 * 1000;

// This tab's, since the browser may refuse storage, or another tab may get a tap's answer first.
const own = new Map();
// For each tap that holds the queue: when its turn comes, and how to let go.
const holds = new Map();
let isSending = false;
let retry = null;
let patience = PATIENCE;
let stamp = (order) => order;

export let isStuck = false;

// crypto.randomUUID is withheld over plain HTTP, which is how phones reach a home server.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
// Becoming a guest changes the token, perhaps in another tab.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
export const stampWith = (stamper) => { stamp = stamper; };

export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function all() {
  const stored = withStorage((storage) =>
    Object.keys(storage).filter((name) => name.startsWith(PREFIX)).map((name) => JSON.parse(storage.getItem(name))));
  const others = (stored ?? []).filter((tap) => tap && !own.has(tap.key));
  return [...others, ...own.values()].sort((a, b) => a.place - b.place);
}

export function put(tap) {
  own.set(tap.key, tap);
  withStorage((storage) => storage.setItem(PREFIX + tap.key, JSON.stringify(tap)));
}

function remove({ key }) {
  own.delete(key);
  withStorage((storage) => storage.removeItem(PREFIX + key));
}

function letGo({ key }) {
  holds.get(key)?.release();
  holds.delete(key);
}

export const waiting = (page = location.pathname) => all().filter((tap) => tap.page === page);

// Less those that a waiting undo will take back.
export function pending() {
  const here = waiting();
  return here.filter(({ key }) => !here.some(({ undoes }) => undoes === key));
}

// `about` may hold anything of the caller's own, such as a label and what to mark as pending.
export function post(order, about) {
  const place = (all().at(-1)?.place ?? 0) + 1;
  const tap = { page: location.pathname, ...about, order: order && stamp(order), place, key: newKey(), made: Date.now() };
  put(tap);
  if (tap.query) holdQueueFor(tap);
  announce("outbox:changed");
  flush();
}

// Until it is answered, or seems stuck, no later link overtakes it.
function holdQueueFor({ key }) {
  const hold = {};
  const released = new Promise((resolve) => { hold.release = resolve; });
  hold.turn = new Promise((begin) => {
    whileBusy(() => enqueue(() => (begin(), Promise.race([released, pause(PATIENCE)]))));
  });
  holds.set(key, hold);
}

// Another tab may hold a copy, or have tried to send it.
const isOnlyHere = ({ key, isTried }) =>
  own.has(key) && !isTried && !withStorage((storage) => JSON.parse(storage.getItem(PREFIX + key)).isTried);

// A tap that never left the device is simply dropped. Otherwise the undo goes only if the tap counts.
export function undo(order, about) {
  const mine = pending().filter((tap) => !order.seat || tap.seat === order.seat);
  const last = mine.findLast((tap) => tap.order?.type !== "undo");
  if (!last || !isOnlyHere(last)) return post(order, { ...about, undoes: last?.key });
  remove(last);
  letGo(last);
  announce("outbox:changed");
}

async function flush() {
  if (isSending) return;
  clearTimeout(retry);
  isSending = true;
  try {
    for (let tap; (tap = all()[0]); ) {
      await holds.get(tap.key)?.turn;
      const flight = deliver(tap);
      // Or the stream would show the tap as done while it still shows as pending.
      if (!holds.has(tap.key)) enqueue(() => Promise.race([flight, pause(RETRY_AFTER)]));
      isStuck = !(await flight);
      announce("outbox:changed");
      if (isStuck) break;
    }
  } finally {
    isSending = false;
  }
  if (isStuck) {
    all().forEach(letGo);
    retry = setTimeout(flush, RETRY_AFTER);
  } else patience = PATIENCE;
}

async function deliver({ key }) {
  // Answers to earlier taps may have changed or removed it.
  const tap = all().find((each) => each.key === key);
  if (!tap) return true;
  if (Date.now() - tap.made > TOO_OLD) return settle(tap, { why: "It waited over a day, and was not sent." });
  if (!tap.isTried) announce("outbox:sending", tap);
  put(Object.assign(tap, { isTried: true }));
  const query = tap.query ?? (tap.page === location.pathname && screen() ? location.search : "");
  const body = new URLSearchParams(tap.fields);
  body.set("key", key);
  if (tap.order) body.set("do", JSON.stringify(tap.order));
  if (!tap.query) body.set("then", query.slice(1));
  const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken() };
  const { response, text, problem, isTimeout } = await request(tap.page + query, patience, { method: "POST", headers, body });
  if (isTimeout) patience = Math.min(2 * patience, MOST_PATIENCE);
  if (response?.status === 500) {
    put(Object.assign(tap, { faults: (tap.faults ?? 0) + 1 }));
    return tap.faults >= MOST_FAULTS && settle(tap, { why: "The server failed on it." });
  }
  if (!response || response.status > 500 || response.status === 429) return false;
  if (response.headers.has("HX-Redirect")) {
    location.assign(response.headers.get("HX-Redirect"));
    return settle(tap, { why: "Sign in first." });
  }
  const page = problem ? null : screenIn(text);
  // Anything else is a proxy's or a hotspot's answer, and not Bandolier's.
  if (!page && !problem) return false;
  if (problem && response.status === 404 && tap.page === location.pathname) announce("screen:gone");
  const said = problem ?? page.querySelector("#notices")?.dataset.message;
  return settle(tap, { page, query, said, why: response.ok ? null : said });
}

// `why` says why it did not count.
function settle(tap, answer) {
  remove(tap);
  for (const undo of answer.why ? all().filter(({ undoes }) => undoes === tap.key) : []) {
    remove(undo);
    letGo(undo);
  }
  announce("outbox:answered", { tap, ...answer });
  letGo(tap);
  return true;
}

addEventListener("online", flush);
addEventListener("pageshow", flush);
addEventListener("storage", () => announce("outbox:changed"));
document.addEventListener("visibilitychange", flush);
