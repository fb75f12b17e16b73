// Makes a page's #screen live. Its links and forms whose address starts with "?" go through
// htmx one at a time, in the order they were tapped, and the answer is morphed into the page.
// Without this module they are still plain links and forms.

const RETRY_DELAYS = [400, 1500, 4000];
const SAVE_AFTER_TYPING = 900;
const FRESH_FIELDS = ["expected_revision", "expected_seq"];
const narrow = matchMedia("(max-width: 59.99rem)");

const screen = () => document.getElementById("screen");
const sheet = () => document.querySelector(".sheet");
const isLive = (element, attribute) =>
  element?.closest("#screen") && element.getAttribute(attribute)?.startsWith("?");

let queue = Promise.resolve();
const waiting = new Set();
let opener = null;
let refusals = 0;
// Forms with typing that the server doesn't have yet, and the timer that will send it.
const unsaved = new Map();

// crypto.randomUUID is withheld over plain HTTP, which is how phones reach a home server.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function enqueue(job) {
  queue = queue.then(job).catch(() => warn("No connection. Reload to see whether that was saved."));
  return queue;
}

async function send(verb, query, values) {
  const before = { sheet: sheet()?.id, address: screen().dataset.address };
  screen().ariaBusy = "true";
  try {
    for (const delay of [...RETRY_DELAYS, null]) {
      try {
        const context = { source: document.body, target: "#screen", swap: "morph", values };
        await htmx.ajax(verb, location.pathname + query, context);
        break;
      } catch (error) {
        // The key makes a second try harmless, even if the first one did arrive.
        if (delay === null) throw error;
        await pause(delay);
      }
    }
  } finally {
    screen().ariaBusy = null;
  }
  remember(before);
  present(before.sheet);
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

function warn(message) {
  const toast = Object.assign(document.createElement("p"), { textContent: message });
  toast.className = "toast refusal";
  document.getElementById("notices").replaceChildren(toast);
}

function stampCsrf(form) {
  // Becoming a guest changes the token, perhaps in another tab.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token && form.elements.csrfmiddlewaretoken) form.elements.csrfmiddlewaretoken.value = token;
}

function tap(form, button) {
  const values = new FormData(form);
  if (button?.name) values.set(button.name, button.value);
  const query = button?.getAttribute("formaction") ?? form.getAttribute("action");
  // A nervous double tap counts once, except on buttons that are meant to be tapped fast.
  const identity = button?.hasAttribute("data-repeat") ? newKey() : `${new URLSearchParams(values)}`;
  if (waiting.has(identity)) return;
  waiting.add(identity);
  values.set("key", newKey());
  if (form.hasAttribute("data-clear")) form.reset();
  if (button?.hasAttribute("data-to-top")) scrollTo(0, 0);
  const guards = FRESH_FIELDS.filter((name) => values.has(name));
  const before = refusals;
  enqueue(async () => {
    // After a refusal the page may show what the player hadn't seen when they tapped.
    if (!guards.length || refusals === before) {
      // This page's own earlier taps are no reason to call this one stale.
      for (const name of guards) values.set(name, screen().querySelector(`[name=${name}]`).value);
      await send("POST", query, values);
    }
    if (refusals !== before && form.hasAttribute("data-autosave")) unsaved.set(form, null);
  }).finally(() => waiting.delete(identity));
}

function save(form) {
  clearTimeout(unsaved.get(form));
  unsaved.delete(form);
  if (form.isConnected && form.checkValidity()) form.requestSubmit();
}

// What was typed is saved first. If that is refused, the sheet stays open to say so.
function go(query) {
  for (const form of [...unsaved.keys()]) save(form);
  const before = refusals;
  enqueue(() => refusals === before && send("GET", query));
}

function refresh(form) {
  enqueue(() => {
    if (!form.isConnected) return;
    const query = new URLSearchParams(form.getAttribute("action"));
    for (const [name, value] of new FormData(form)) {
      const isPlumbing = ["csrfmiddlewaretoken", "key", "do", ...FRESH_FIELDS].includes(name);
      if (!isPlumbing) query.append(name, value);
    }
    return send("GET", `?${query}`);
  });
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  stampCsrf(form);
  if (isLive(form, "action")) {
    event.preventDefault();
    tap(form, submitter);
  } else if (waiting.size) {
    // Leaving the page now would lose the taps that are still on their way.
    event.preventDefault();
    queue.then(() => setTimeout(() => form.requestSubmit(submitter)));
  }
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
  if (isLive(link, "href")) {
    event.preventDefault();
    if (!sheet()) opener = link;
    go(link.getAttribute("href"));
  } else if (waiting.size) {
    event.preventDefault();
    queue.then(() => location.assign(link.href));
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.hasAttribute("data-autosave")) {
    if (unsaved.has(target.form) || target.type === "file") save(target.form);
  } else if (target.closest("[data-refresh]")) {
    refresh(target.form);
  }
});

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (form?.hasAttribute("data-autosave") && isLive(form, "action")) {
    clearTimeout(unsaved.get(form));
    unsaved.set(form, setTimeout(save, SAVE_AFTER_TYPING, form));
  }
  if (!target.matches(".die-input") || !target.value || !target.validity.valid) return;
  const dice = [...form.querySelectorAll(".die-input")];
  dice[dice.indexOf(target) + 1]?.select();
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && sheet()) go("?");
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

// A morph keeps whatever the player opened, ticked or typed, unless the server changed it too.
const untouched = new WeakSet();
Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed(old, fresh) {
    untouched.delete(old);
    if (old.localName === "details" && old.id === fresh.id) untouched.add(old);
    if (!old.matches?.("input:not([type=hidden]), textarea")) return true;
    const isTick = old.type === "checkbox" || old.type === "radio";
    const isSame = old.defaultValue === fresh.defaultValue && old.defaultChecked === fresh.defaultChecked;
    if (isSame || (!isTick && old === document.activeElement)) untouched.add(old);
    if (untouched.has(old) && !isTick) old.defaultValue = fresh.defaultValue;
    return !(untouched.has(old) && old.localName === "textarea");
  },
  beforeAttributeUpdated(name, element) {
    return name !== "inert" && !(["open", "value", "checked"].includes(name) && untouched.has(element));
  },
});
