// Keeps a battle's screen in step with every other device. The server sends the parts that changed
// and a sum of all their digests. If ours then differs, we ask for the whole screen.

import { inBackground } from "./morphing.js";
import { enqueue, reload, screen, toast } from "./screen.js";

const SILENCE_MEANS_LOST = 25_000;
const RETRY_AFTER = 2000;

let source = null;
let watchdog = null;
let newest = 0;

const show = (state) => { document.documentElement.dataset.link = state; };

function expectWithin(ms) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    show("lost");
    connect();
  }, ms);
}

function hangUp() {
  source?.close();
  clearTimeout(watchdog);
}

function connect() {
  hangUp();
  // A browser allows few connections to one site, so a hidden tab gives its own up.
  if (document.hidden || !screen()?.dataset.updates) return;
  source = new EventSource(screen().dataset.updates);
  expectWithin(SILENCE_MEANS_LOST);
  source.addEventListener("ping", () => expectWithin(SILENCE_MEANS_LOST));
  source.addEventListener("message", ({ data }) => {
    expectWithin(SILENCE_MEANS_LOST);
    show("live");
    enqueue(() => take(JSON.parse(data)).catch(lose));
  });
  source.addEventListener("error", () => {
    // An answer that is no stream says why, if we ask for the page.
    if (source.readyState === EventSource.CLOSED && navigator.onLine) enqueue(() => reload().catch(lose));
    lose();
  });
}

function lose() {
  source.close();
  show("lost");
  expectWithin(RETRY_AFTER);
}

function digestSum() {
  const digests = [screen(), ...screen().querySelectorAll("[data-digest]")];
  return digests.reduce((sum, element) => sum + Number(element.dataset.digest), 0);
}

async function take({ seq, check, html = [], news, own }) {
  const shown = Number(screen().dataset.seq);
  // A stream opens with the seq alone. If that is behind ours, a backup may have been restored.
  if (seq < shown && check === undefined) return reload();
  if (seq < shown || (seq === shown && (check ?? digestSum()) === digestSum())) return;
  await inBackground(() => html.forEach(replacePart));
  screen().dataset.seq = seq;
  document.dispatchEvent(new Event("screen:changed"));
  if (news && !document.querySelector(".toast.question, #screen[data-hushed]")) toast(news);
  if (own || check !== digestSum() || document.querySelector(".sheet")) await reload();
}

function replacePart(html) {
  const old = document.getElementById(html.match(/ id="([^"]+)"/)[1]);
  if (old) Idiomorph.morph(old, html);
}

// An answer that was slow on its way can bring an older screen back.
document.addEventListener("screen:changed", () => {
  const seq = Number(screen().dataset.seq ?? 0);
  if (seq < newest) enqueue(() => reload().catch(lose));
  newest = seq;
});
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", () => source && lose());
addEventListener("pagehide", hangUp);
addEventListener("pageshow", connect);
