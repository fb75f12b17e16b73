// Makes a #screen's forms and links live. A form whose address starts with "?" goes through the
// outbox, and a link that opens a sheet says so itself, with hx-get. Without scripts they are still
// plain links and forms.

import { isFollowed, moveOn, whereabouts } from "./answers.js";
import { labelOf } from "./fields.js";
import { announce, toast, warn } from "./notices.js";
import { csrfToken, isStuck, newKey, post, waiting } from "./outbox.js";
import { enqueue, isIdle } from "./queue.js";
import { load, loadValuesOf, noteOpener, screen, sheet, swapSheet, withoutPlumbing } from "./screen.js";

const SAVE_AFTER_TYPING = 900;
// A plain form is sent once, unless its page is still here after this long.
const LEAVING_TAKES = 10_000;

const isLive = (form) => form.closest("#screen") && form.getAttribute("action")?.startsWith("?");
const hasTapsUnderWay = () => !isStuck && waiting().some(({ query }) => query);

let refusals = 0;
// A refusal can arrive between a press and its release, and must not be swept away unread.
let refusalsAtPress = 0;
let leftAt = -Infinity;
// Forms with typing that the server doesn't have yet, and the timer that will send it.
const unsaved = new Map();
// The form of each tap that this page made, by the tap's identity.
const senders = new Map();

const typedIn = (form) => `${new URLSearchParams(withoutPlumbing(new FormData(form)))}`;

// What a form's button would send, for the outbox.
export function tapOf(form, button) {
  const values = new FormData(form);
  if (button?.name) values.set(button.name, button.value);
  const order = values.has("do") ? JSON.parse(values.get("do")) : undefined;
  const fields = [...values].filter(([name]) => !["do", "key", "csrfmiddlewaretoken"].includes(name));
  const named = button ?? [...form.elements].find(({ type }) => type !== "hidden");
  return [order, { fields, label: named && labelOf(named) }];
}

function tap(form, button) {
  const [order, about] = tapOf(form, button);
  const query = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const repeats = button?.hasAttribute("data-repeat");
  // Other dice don't make it another attack.
  const isDecisive = button?.hasAttribute("data-decisive");
  const said = isDecisive ? query : withoutPlumbing(about.fields);
  const identity = repeats || !button ? newKey() : JSON.stringify([order, said]);
  if (waiting().slice(isDecisive ? 0 : -1).some((earlier) => earlier.identity === identity)) {
    if (isStuck) toast("That is already waiting to be sent.");
    return;
  }
  if (button?.hasAttribute("data-to-top")) {
    announce("screen:changing");
    scrollTo(0, 0);
  }
  senders.set(identity, { form, typed: typedIn(form) });
  const last = waiting().at(-1);
  const undoes = order?.type === "undo" && last?.order?.type !== "undo" ? last?.key : undefined;
  post(order, { ...about, ...whereabouts(), query, identity, undoes, repeater: repeats && button.id });
}

// Sends a command as if a button of the form had been tapped.
export function command(form, order) {
  tap(form, Object.assign(document.createElement("button"), { name: "do", value: JSON.stringify(order) }));
  return enqueue(() => {});
}

// What a stepper or Undo sends is another after each tap.
document.addEventListener("outbox:sending", ({ detail: tap }) => {
  const button = tap.repeater && isFollowed(tap) && document.getElementById(tap.repeater);
  if (button) tap.order = JSON.parse(button.value);
});

document.addEventListener("outbox:answered", ({ detail: { tap, why } }) => {
  const { form, typed } = senders.get(tap.identity) ?? {};
  senders.delete(tap.identity);
  if (!form) return;
  if (why) refusals += 1;
  if (why && form.hasAttribute("data-autosave") && isFollowed(tap)) unsaved.set(form, null);
  if (!why && form.hasAttribute("data-clear") && typed === typedIn(form)) form.reset();
});

function save(form) {
  clearTimeout(unsaved.get(form));
  unsaved.delete(form);
  if (!form.isConnected) return;
  if (form.checkValidity()) form.requestSubmit();
  else refusals += 1;
}

// A game against the clock can't wait for the network to close a sheet.
const closesAtOnce = (query) => query === "?" && sheet() && (isStuck || !navigator.onLine || "hushed" in screen().dataset);

function closeHere() {
  moveOn();
  swapSheet("?");
}

async function open(query, firstTry) {
  if (waiting().length) moveOn();
  if (query !== "?") return load(query, { firstTry });
  if (closesAtOnce(query) && !firstTry) closeHere();
  // Closing needs no server, but the page behind may be out of date.
  return load(query, { firstTry, delays: [] }).catch(() => sheet() && closeHere());
}

// What was typed is saved first. If that is refused, the sheet stays open to say so.
export function go(query) {
  const before = refusalsAtPress;
  for (const form of refusals === before ? [...unsaved.keys()] : []) save(form);
  if (refusals !== before) return;
  if (closesAtOnce(query)) closeHere();
  enqueue(() => refusals === before && open(query));
}

for (const type of ["pointerdown", "keydown", "input", "popstate"]) {
  addEventListener(type, () => { refusalsAtPress = refusals; }, { capture: true });
}
// A screen reader clicks without pressing.
addEventListener("click", () => setTimeout(() => { refusalsAtPress = refusals; }));

const refresh = (form) => enqueue(() => form.isConnected && loadValuesOf(form));

function leave(event) {
  const { target: form, submitter } = event;
  const token = form.elements.csrfmiddlewaretoken;
  if (token) token.value = csrfToken() ?? token.value;
  if (hasTapsUnderWay()) {
    // The next page must show what they did.
    event.preventDefault();
    enqueue(() => {}).then(() => setTimeout(() => form.requestSubmit(submitter)));
  } else if (!navigator.onLine && !["localhost", "127.0.0.1"].includes(location.hostname)) {
    // The browser's own error page would take the place of what was typed.
    event.preventDefault();
    warn("No connection. Try again in a moment.");
  } else if (form.method === "post") {
    // A second request would throw away the answer to the first, with its cookies.
    if (performance.now() - leftAt < LEAVING_TAKES) event.preventDefault();
    else leftAt = performance.now();
  }
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented) return;
  if (!isLive(form)) return leave(event);
  event.preventDefault();
  if (form.method === "post") tap(form, submitter);
  else refresh(form);
});

const opensElsewhere = ({ metaKey, ctrlKey, shiftKey }) => metaKey || ctrlKey || shiftKey;

// htmx would take a click that asks for a new tab.
document.addEventListener("click", (event) => {
  if (opensElsewhere(event) && event.target.closest("a[hx-get]")) event.stopPropagation();
}, { capture: true });

// A link goes at once, unless it would overtake a tap or lose what was typed.
document.addEventListener("htmx:confirm", (event) => {
  const { elt: link, path } = event.detail;
  if (link.localName !== "a" || event.defaultPrevented) return;
  noteOpener(link);
  if (!isIdle() || unsaved.size || refusals !== refusalsAtPress || closesAtOnce(path)) {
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
  enqueue(() => open(pathInfo.requestPath, answered));
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.defaultPrevented || opensElsewhere(event)) return;
  if (link.hasAttribute("data-dismiss")) {
    event.preventDefault();
    announce("screen:changing");
    link.closest(".toast").remove();
  } else if (hasTapsUnderWay()) {
    event.preventDefault();
    enqueue(() => location.assign(link.href));
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.hasAttribute("data-autosave")) {
    if (unsaved.has(target.form) || target.type === "file") save(target.form);
  } else if (target.closest("[data-refresh]") && target.checkValidity()) refresh(target.form);
});

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.hasAttribute("data-autosave") || !isLive(form)) return;
  clearTimeout(unsaved.get(form));
  unsaved.set(form, setTimeout(save, SAVE_AFTER_TYPING, form));
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && sheet()) go(document.querySelector(".scrim").getAttribute("href"));
});

// The phone may never wake this page again.
document.addEventListener("visibilitychange", () => {
  for (const [form, timer] of [...unsaved]) if (timer) save(form);
});

addEventListener("popstate", () => {
  if (screen()) go(location.search || "?");
});

addEventListener("pageshow", () => {
  leftAt = -Infinity;
  for (const key of document.querySelectorAll("input[name=key]")) key.value = newKey();
});
