// A page's #screen, its sheet and its address. The server's answers are morphed into it.

import { inBackground } from "./morphing.js";
import { announce, warn } from "./notices.js";
import { enqueue, pause } from "./queue.js";

const RETRY_DELAYS = [400, 1500, 4000];
const PLUMBING = ["csrfmiddlewaretoken", "key", "do", "expected_turn", "expected_revision"];
const narrow = matchMedia("(max-width: 59.99rem)");

export const screen = () => document.getElementById("screen");
export const sheet = () => document.querySelector(".sheet");
export const screenIn = (html) => new DOMParser().parseFromString(html, "text/html").getElementById("screen");
export const withoutPlumbing = (fields) => [...fields].filter(([name]) => !PLUMBING.includes(name));

let opener = null;
let working = 0;
// The address that is being brought up to date.
let refreshing = null;

export function noteOpener(link) {
  if (!sheet()) opener = link;
}

function showBusy() {
  if (working) screen()?.setAttribute("aria-busy", "true");
  else screen()?.removeAttribute("aria-busy");
}

export async function whileBusy(job) {
  working += 1;
  showBusy();
  try {
    return await job();
  } finally {
    working -= 1;
    showBusy();
  }
}

const view = () => ({ sheet: sheet()?.id, address: screen().dataset.address });

function changedFrom(before) {
  showBusy();
  remember(before);
  present(before.sheet);
  announce("screen:changed");
}

// `job` alters the screen here and now, and may open or close its sheet.
export function change(job) {
  const before = view();
  announce("screen:changing");
  job();
  changedFrom(before);
}

export const show = (fresh) => change(() => Idiomorph.morph(screen(), fresh));

// With no server. `parts` are those of another sheet, or none.
export function swapSheet(query, ...parts) {
  change(() => {
    for (const part of document.querySelectorAll(".sheet, .scrim")) part.remove();
    for (const form of screen().querySelectorAll(".dock form[action^='?']")) form.setAttribute("action", "?");
    screen().querySelector(".dock, #notices").before(...parts);
    for (const part of parts) htmx.process(part);
    screen().dataset.address = location.pathname + query.replace(/^\?$/, "");
  });
}

// `firstTry` is a request that htmx has already sent.
export function load(query, { firstTry, delays = navigator.onLine ? RETRY_DELAYS : [] } = {}) {
  const before = view();
  const ask = () => htmx.ajax("GET", location.pathname + query, { source: document.body, target: "#screen" });
  return whileBusy(async () => {
    let asking = firstTry ?? ask();
    for (const delay of delays) asking = asking.catch(() => pause(delay).then(ask));
    await asking;
    changedFrom(before);
  });
}

// A tap that was stuck may be answered meanwhile, and close the sheet that this would bring back.
async function refresh(query, options) {
  refreshing = screen().dataset.address;
  try {
    await load(query, options);
  } finally {
    refreshing = null;
  }
}

const isOvertaken = () => refreshing !== null && refreshing !== screen().dataset.address;

export function loadValuesOf(form, more = "") {
  const query = new URLSearchParams(form.getAttribute("action"));
  for (const [name, value] of withoutPlumbing(new FormData(form))) query.append(name, value);
  return refresh(`?${query}${more}`);
}

// Catches up with what others have done. It belongs in the queue.
export function reload(options) {
  const form = sheet()?.querySelector("[data-refresh]")?.closest("form");
  return inBackground(() => (form ? loadValuesOf(form, "&behind=1") : refresh(location.search || "?", options)));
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

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { status, responseText } = detail.xhr;
  if (isOvertaken()) {
    detail.shouldSwap = false;
    enqueue(reload);
  } else if (detail.xhr.getResponseHeader("Content-Type")?.includes("problem+json")) {
    warn(JSON.parse(responseText).detail);
    if (status === 404) announce("screen:gone");
  } else if (status >= 500 || !responseText.includes('id="screen"')) {
    // That may be a proxy's page, or a hotspot's.
    detail.shouldSwap = false;
    warn("The server is not answering. Try again in a moment.");
  } else Object.assign(detail, { shouldSwap: true, isError: false });
});

addEventListener("pageshow", ({ persisted }) => {
  // Over plain HTTP, WebKit's Back brings a page out of memory whatever its headers say.
  if (persisted && navigator.onLine) location.replace(location.pathname + location.search);
  if (screen()) present(undefined);
});

narrow.addEventListener("change", () => present(sheet()?.id));
