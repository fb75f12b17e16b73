// Shows the Action clock by the server's time. This device's own date is never trusted: we ask the
// server a few times, trust the quickest answer, and count on from there with a steady timer.

import { announce } from "../scripts/notices.js";
import { pending, stampWith, waiting } from "../scripts/outbox.js";
import { request } from "../scripts/queue.js";
import { screen } from "../scripts/screen.js";
import { signal } from "./sounds.js";

const WARNING = 15_000;
const TICK = 50;
const SAMPLES = 5;
const ASK_AGAIN_AFTER = 30_000;
const RETRY_AFTER = 2000;

let offset = null;
let dateOffset = null;
let coming = [];
let asking = null;
let before = null;

async function sample() {
  const sent = performance.now();
  const { now } = JSON.parse((await request("/api/v1/time/", 5000)).text);
  const trip = performance.now() - sent;
  return { trip, offset: now - (sent + trip / 2) };
}

async function synchronize() {
  clearTimeout(asking);
  if (document.hidden || !document.getElementById("time")) return;
  let best = null;
  for (let count = 0; count < SAMPLES; count += 1) {
    const found = await sample().catch(() => null);
    if (!found) break;
    if (!best || found.trip < best.trip) best = found;
    // A slow answer moves a good offset only if the two can't both be right, as after a sleep.
    if (offset === null || Math.abs(best.offset - offset) > best.trip / 2) offset = best.offset;
  }
  if (best?.trip < TICK) offset = best.offset;
  if (best) dateOffset = performance.now() + offset - Date.now();
  clearTimeout(asking);
  asking = setTimeout(synchronize, best ? ASK_AGAIN_AFTER : RETRY_AFTER);
}

// A start or a pause that is still on its way will count from when it was tapped.
function clockOf({ dataset }) {
  let [left, since] = [Number(dataset.left), Number(dataset.since)];
  for (const { type, round, made_at: at } of coming) {
    if (type === "start_clock" && round > Number(dataset.round)) [left, since] = [Number(dataset.full), 0];
    if (type === "pause_clock" && since) [left, since] = [Math.max(0, left - (at - since)), 0];
    if (type === "start_clock" && !since) since = at;
  }
  return { left, since };
}

function timeLeft({ left, since }) {
  if (!since) return left;
  const { frozen } = screen().dataset;
  if (!frozen && offset === null) return null;
  const now = frozen ? frozen * 1000 : performance.now() + offset;
  return Math.max(0, left - Math.max(0, now - since));
}

function tick() {
  const time = document.getElementById("time");
  const clock = time && clockOf(time);
  const left = time && timeLeft(clock);
  if (left === null) return;
  const seconds = Math.ceil(left / 1000);
  const text = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  if (time.textContent !== text) time.textContent = text;
  const bar = document.getElementById("time-bar");
  if (bar.value !== seconds * 1000) bar.value = seconds * 1000;
  const state = !clock.since ? "standing" : left === 0 ? "over" : left <= WARNING ? "warning" : "running";
  if (before && before !== state) announce("screen:changing");
  document.documentElement.dataset.clock = state;
  // Whoever joins late hears nothing of what is already past.
  const isNews = before && before !== state && (state === "over" || before === "running");
  if (isNews && (state === "over" || state === "warning") && !screen().dataset.frozen) signal(state);
  before = state;
}

// The steady timer stands still while some phones sleep, and the date does not.
stampWith((order) => {
  if (offset === null) return order;
  const slept = dateOffset === null ? 0 : Date.now() + dateOffset;
  const earlier = waiting().map((tap) => tap.order?.made_at ?? 0);
  return { made_at: Math.round(Math.max(performance.now() + offset, slept, ...earlier)), ...order };
});

for (const type of ["outbox:changed", "screen:changed"]) {
  document.addEventListener(type, () => {
    coming = pending().map(({ order }) => order).filter((order) => order?.made_at);
    tick();
  });
}
document.addEventListener("visibilitychange", synchronize);
addEventListener("online", synchronize);
setInterval(tick, TICK);
synchronize();
tick();
