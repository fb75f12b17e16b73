// Makes a page's #screen live. Its forms whose address starts with "?" go through htmx one at a
// time, in the order they were tapped, and the answer is morphed into the page. A link that opens
// a sheet says so itself, with hx-get. Without scripts they are still plain links and forms.

import { inBackground } from "./morphing.js";

const RETRY_DELAYS = [400, 1500, 4000];
const DOUBLE_TAP = 400;
const SAVE_AFTER_TYPING = 900;
const REVISION = "expected_revision";
const PLUMBING = ["csrfmiddlewaretoken", "key", "do", "expected_turn", REVISION];
const narrow = matchMedia("(max-width: 59.99rem)");

export const screen = () => document.getElementById("screen");
const sheet = () => document.querySelector(".sheet");
const isLive = (form) => form.closest("#screen") && form.getAttribute("action")?.startsWith("?");
const closesAtOnce = (query) => query === "?" && sheet() && "hushed" in screen().dataset;

let queue = Promise.resolve();
let jobs = 0;
const waiting = new Set();
let lastTap = {};
let opener = null;
let refusals = 0;
// A refusal can arrive between a press and its release, and must not be swept away unread.
let refusalsAtPress = 0;
// Forms with typing that the server doesn't have yet, and the timer that will send it.
const unsaved = new Map();

// crypto.randomUUID is withheld over plain HTTP, which is how phones reach a home server.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function enqueue(job) {
  jobs += 1;
  queue = queue
    .then(job)
    .catch(() => warn("No connection, so that may not have been saved."))
    .finally(() => { jobs -= 1; });
  return queue;
}

// `firstTry` is a request that htmx has already sent.
async function send(verb, query, values, firstTry) {
  const before = { sheet: sheet()?.id, address: screen().dataset.address };
  screen().ariaBusy = "true";
  try {
    for (const delay of [...RETRY_DELAYS, null]) {
      try {
        await (firstTry ?? htmx.ajax(verb, location.pathname + query, { source: document.body, target: "#screen", values }));
        break;
      } catch (error) {
        // The key makes a second try harmless, even if the first one did arrive.
        if (delay === null) throw error;
        firstTry = null;
        await pause(delay);
      }
    }
  } finally {
    screen().ariaBusy = null;
  }
  remember(before);
  present(before.sheet);
  document.dispatchEvent(new Event("screen:changed"));
}

// Opening a sheet adds one history entry, so that Back closes it and doesn't leave the page.
function remember(before) {
  const { address } = screen().dataset;
  if (address === before.address) return;
  const needsEntry = sheet() && !before.sheet && !history.state?.sheet;
  history[needsEntry ? "pushState" : "replaceState"](
    { sheet: needsEntry || history.state?.sheet }, "", address,
  );
}

function present(previousSheet) {
  const current = sheet();
  for (const behind of document.querySelectorAll(".masthead, .content, .colophon")) {
    behind.inert = Boolean(current) && narrow.matches;
  }
  if (current?.id === previousSheet) return;
  (current?.querySelector("h2") ?? opener)?.focus({ preventScroll: true });
}

export function toast(message, kind = "") {
  const shown = Object.assign(document.createElement("p"), { textContent: message });
  shown.className = `toast ${kind}`;
  document.getElementById("notices").replaceChildren(shown);
}

const warn = (message) => toast(message, "refusal");

// Becoming a guest changes the token, perhaps in another tab.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

function stampCsrf(form) {
  const token = csrfToken();
  if (token && form.elements.csrfmiddlewaretoken) form.elements.csrfmiddlewaretoken.value = token;
}

function tap(form, button) {
  const values = new FormData(form);
  if (button?.name) values.set(button.name, button.value);
  const query = button?.getAttribute("formaction") ?? form.getAttribute("action");
  // A nervous double tap counts once, except on buttons that are meant to be tapped fast.
  const repeats = button?.hasAttribute("data-repeat");
  const said = [...values].filter(([name]) => name === "do" || !PLUMBING.includes(name));
  const identity = repeats ? newKey() : `${query}${new URLSearchParams(said)}`;
  const isDouble = button && identity === lastTap.identity && performance.now() - lastTap.at < DOUBLE_TAP;
  if (waiting.has(identity) || isDouble) return;
  lastTap = { identity, at: performance.now() };
  waiting.add(identity);
  values.set("key", newKey());
  if (form.hasAttribute("data-clear")) form.reset();
  if (button?.hasAttribute("data-to-top")) scrollTo(0, 0);
  const isGuarded = values.has(REVISION);
  const before = refusalsAtPress;
  return enqueue(async () => {
    // After a refusal the page may show what the player hadn't seen when they tapped.
    if (!isGuarded || refusals === before) {
      // This page's own earlier taps are no reason to call this one stale.
      if (isGuarded) values.set(REVISION, screen().querySelector(`[name=${REVISION}]`).value);
      // Undo names the entry that it means, which is another after each tap.
      if (repeats && button.id && button.isConnected) values.set(button.name, button.value);
      await send("POST", query, values);
    }
    if (refusals !== before && form.hasAttribute("data-autosave")) unsaved.set(form, null);
  }).finally(() => waiting.delete(identity));
}

// Sends a command as if a button of the form had been tapped.
export function command(form, order) {
  stampCsrf(form);
  return tap(form, Object.assign(document.createElement("button"), { name: "do", value: JSON.stringify(order) }));
}

function save(form) {
  clearTimeout(unsaved.get(form));
  unsaved.delete(form);
  if (form.isConnected && form.checkValidity()) form.requestSubmit();
}

// What was typed is saved first. If that is refused, the sheet stays open to say so.
export function go(query) {
  const before = refusalsAtPress;
  // A game against the clock can't wait for the network to close a sheet.
  if (closesAtOnce(query)) {
    const closed = sheet().id;
    for (const part of document.querySelectorAll(".sheet, .scrim")) part.remove();
    history.replaceState(history.state, "", (screen().dataset.address = location.pathname));
    present(closed);
  }
  for (const form of refusals === before ? [...unsaved.keys()] : []) save(form);
  enqueue(() => refusals === before && send("GET", query));
}

function sendValuesOf(form, more = "") {
  const query = new URLSearchParams(form.getAttribute("action"));
  for (const [name, value] of new FormData(form)) {
    if (!PLUMBING.includes(name)) query.append(name, value);
  }
  return send("GET", `?${query}${more}`);
}

// Catches up with what others have done. It belongs in the queue.
export function reload() {
  const form = sheet()?.querySelector("[data-refresh]")?.closest("form");
  return inBackground(() => (form ? sendValuesOf(form, "&behind=1") : send("GET", location.search || "?")));
}

for (const type of ["pointerdown", "keydown", "input", "popstate"]) {
  addEventListener(type, () => { refusalsAtPress = refusals; }, { capture: true });
}
// A screen reader clicks without pressing.
addEventListener("click", () => setTimeout(() => { refusalsAtPress = refusals; }));

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  stampCsrf(form);
  if (isLive(form)) {
    event.preventDefault();
    tap(form, submitter);
  } else if (waiting.size) {
    // Leaving the page now would lose the taps that are still on their way.
    event.preventDefault();
    queue.then(() => setTimeout(() => form.requestSubmit(submitter)));
  }
});

const opensElsewhere = ({ metaKey, ctrlKey, shiftKey }) => metaKey || ctrlKey || shiftKey;

// htmx would take a click that asks for a new tab.
document.addEventListener("click", (event) => {
  if (opensElsewhere(event) && event.target.closest("a[hx-get]")) event.stopPropagation();
}, { capture: true });

// A link goes at once, unless it would overtake a tap or lose what was typed.
document.addEventListener("htmx:confirm", (event) => {
  const { elt: link, path } = event.detail;
  if (link.localName !== "a") return;
  if (!sheet()) opener = link;
  if (jobs || unsaved.size || refusals !== refusalsAtPress || closesAtOnce(path)) {
    event.preventDefault();
    go(path);
  }
});

// Nor may a later tap overtake it.
document.addEventListener("htmx:beforeSend", ({ detail: { elt: link, xhr, pathInfo } }) => {
  if (link.localName !== "a") return;
  const answered = new Promise((resolve, reject) => {
    xhr.addEventListener("loadend", () => (xhr.status ? resolve() : reject(new Error("No answer"))));
  });
  enqueue(() => send("GET", pathInfo.requestPath, undefined, answered));
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.defaultPrevented || opensElsewhere(event)) return;
  if (link.hasAttribute("data-dismiss")) {
    event.preventDefault();
    link.closest(".toast").remove();
  } else if (waiting.size) {
    event.preventDefault();
    queue.then(() => location.assign(link.href));
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.hasAttribute("data-autosave")) {
    if (unsaved.has(target.form) || target.type === "file") save(target.form);
  } else if (target.closest("[data-refresh]")) {
    const { form } = target;
    enqueue(() => form.isConnected && sendValuesOf(form));
  }
});

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (form?.hasAttribute("data-autosave") && isLive(form)) {
    clearTimeout(unsaved.get(form));
    unsaved.set(form, setTimeout(save, SAVE_AFTER_TYPING, form));
  }
  if (!target.matches(".die-input") || !target.value || !target.validity.valid) return;
  const dice = [...form.querySelectorAll(".die-input")];
  dice[dice.indexOf(target) + 1]?.select();
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && sheet()) go(document.querySelector(".scrim").getAttribute("href"));
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status >= 400) refusals += 1;
  const type = detail.xhr.getResponseHeader("Content-Type") ?? "";
  if (type.includes("problem+json")) warn(JSON.parse(detail.xhr.responseText).detail);
  else if (detail.xhr.status >= 500) warn("The server is not answering. Try again in a moment.");
  else Object.assign(detail, { shouldSwap: true, isError: false });
});

addEventListener("popstate", () => {
  if (screen()) go(location.search || "?");
});

addEventListener("pageshow", () => {
  for (const key of document.querySelectorAll("input[name=key]")) key.value = newKey();
  if (screen()) present(undefined);
});

narrow.addEventListener("change", () => present(sheet()?.id));
