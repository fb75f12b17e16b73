// Keeps a screen in step with every other device. For a battle, the server sends the parts that changed
// and a sum of all their digests. If ours then differs, we ask for the whole screen. While the stream
// says nothing, as behind a proxy that buffers it, we ask every few seconds how far things are.

import { inBackground } from "./morphing.js";
import { sayLate, toast } from "./notices.js";
import { enqueue, request } from "./queue.js";
import { change, reload, screen } from "./screen.js";

const SILENCE_MEANS_LOST = 25_000;
const RETRY_AFTER = 2000;
const POLL_PATIENCE = 8000;

let source = null;
let watchdog = null;
let polling = null;
let isHeard = false;
let isOver = false;
let newest = 0;

const show = (state) => { document.documentElement.dataset.link = state; };
const isWanted = () => !isOver && !document.hidden && screen()?.dataset.updates;

function expectWithin(ms) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, ms);
}

function pollIn(ms) {
  polling ??= setTimeout(async () => {
    if (!isHeard && isWanted()) await poll();
    polling = null;
    if (!isHeard && isWanted()) pollIn(RETRY_AFTER);
  }, ms);
}

async function poll() {
  const address = `${screen().dataset.updates}&poll`;
  const { response, text, problem } = await request(address, POLL_PATIENCE, { headers: { "HX-Request": "true" } });
  if (problem && response.status === 404) return end(problem);
  const isOurs = response?.ok && response.headers.get("Content-Type") === "application/json";
  if (!isHeard) show(isOurs ? "live" : "lost");
  const isBehind = () => JSON.parse(text).seq !== Number(screen().dataset.seq);
  if (isOurs) await enqueue(() => isBehind() && reload().catch(lose));
}

function end(why) {
  isOver = true;
  hangUp();
  show("over");
  sayLate(why, { label: "Your games", deed: () => location.assign("/") });
}

function hangUp() {
  source?.close();
  isHeard = false;
  clearTimeout(watchdog);
}

function connect() {
  hangUp();
  // A browser allows few connections to one site, so a hidden tab gives its own up.
  if (!isWanted()) return;
  source = new EventSource(screen().dataset.updates);
  expectWithin(SILENCE_MEANS_LOST);
  pollIn(RETRY_AFTER);
  source.addEventListener("ping", () => expectWithin(SILENCE_MEANS_LOST));
  source.addEventListener("message", ({ data }) => {
    expectWithin(SILENCE_MEANS_LOST);
    isHeard = true;
    show("live");
    enqueue(() => take(JSON.parse(data)).catch(lose));
  });
  source.addEventListener("error", lose);
}

function lose() {
  if (isHeard) show("lost");
  hangUp();
  pollIn(0);
  expectWithin(RETRY_AFTER);
}

function digestSum() {
  const digests = [screen(), ...screen().querySelectorAll("[data-digest]")];
  return digests.reduce((sum, element) => sum + Number(element.dataset.digest), 0);
}

async function take({ seq, check, html = [], news, own }) {
  const shown = Number(screen().dataset.seq);
  // A stream opens with the seq alone, and a campaign's never says more. If that is behind ours, a
  // backup may have been restored.
  if (check === undefined) return seq === shown || reload();
  if (seq < shown || (seq === shown && check === digestSum())) return;
  change(() => {
    inBackground(() => html.forEach(replacePart));
    screen().dataset.seq = seq;
  });
  if (news && !document.querySelector(".toast.question, #screen[data-hushed], .order-bar")) toast(news);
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
