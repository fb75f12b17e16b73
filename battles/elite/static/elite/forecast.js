// Shows the pads as they will be once the waiting taps have counted. The server's answer replaces it.

import { announce } from "../scripts/notices.js";
import { waiting, withStorage } from "../scripts/outbox.js";

const blank = () => document.getElementById("new-trigger").content.firstElementChild;
const triggerOf = (weapon) => document.getElementById(`weapon-${weapon}`);
// Those of weapons that are equipped here, and not yet on the server.
const ghosts = new Map();
const MEMORY = `pads:${location.pathname}`;
const MOST_COUNTED = 30;
// `counted` has this tab's taps that counted, each with how to take it back. Both outlast a reload.
const remembered = JSON.parse(withStorage(() => sessionStorage.getItem(MEMORY)) ?? "{}");
const counted = remembered.counted ?? [];
let known = remembered.known ? new Map(remembered.known) : null;

// While a tap is on its way, the stream may show it or not. So only an answer is believed.
function readPads() {
  const triggers = [...document.querySelectorAll(".pad .trigger[data-hero]")];
  known = new Map(triggers.map(({ id, dataset: { hero, tokens } }) => [id.replace("weapon-", ""), { hero, tokens: tokens ? Number(tokens) : null }]));
  for (const output of document.querySelectorAll("[data-count]")) known.set(output.id, Number(output.dataset.count));
  withStorage(() => sessionStorage.setItem(MEMORY, JSON.stringify({ known: [...known], counted: counted.slice(-MOST_COUNTED) })));
}

function forecast(taps) {
  const full = Number(blank().dataset.full);
  const [after, done] = [structuredClone(known), [...counted]];
  const add = (id, change) => after.has(id) && after.set(id, Math.max(0, after.get(id) + change));
  for (const { order, seat, undoes, figures } of taps.filter((tap) => tap.order)) {
    const weapon = after.get(order.weapon);
    if (order.type === "equip" && !weapon) after.set(order.weapon, { hero: order.hero, name: figures.name, tokens: figures.basic ? null : full });
    if (order.type === "activate" && weapon?.tokens) weapon.tokens -= 1;
    if (order.type === "discard" && weapon) weapon.hero = null;
    if (order.type === "hand_over" && weapon) weapon.hero = order.hero;
    if (order.type === "wound") add(`wounds-${order.hero}`, order.change ?? 1);
    if (order.type === "lose_die") add(`lost-dice-${order.hero}`, order.regain ? -1 : 1);
    if (order.type === "search" && document.getElementById(`search-${order.hero}`)?.hasAttribute("data-refills")) {
      for (const each of after.values()) if (each.hero === (order.teammate ?? order.hero) && each.tokens !== null) each.tokens = full;
    }
    if (order.type === "undo" && !undoes) {
      const [last] = done.splice(done.findLastIndex((tap) => tap.seat === seat) >>> 0, 1);
      for (const [id, tokens] of last?.tokensBefore ?? []) if (after.has(id)) after.get(id).tokens = tokens;
    }
  }
  return after;
}

function ghostOf(id, { name, tokens }) {
  if (!ghosts.has(id)) {
    const ghost = Object.assign(blank().cloneNode(true), { id: `weapon-${id}`, value: JSON.stringify({ type: "activate", weapon: id }) });
    ghost.querySelector("b").textContent = ghost.dataset.label = name;
    if (tokens === null) ghost.querySelector(".tokens").remove();
    ghost.classList.toggle("basic", tokens === null);
    ghosts.set(id, ghost);
  }
  return ghosts.get(id);
}

function draw(trigger, { hero, tokens }) {
  const rack = document.querySelector(`#hero-${hero} ${tokens === null ? ".basics" : ".triggers"}`);
  if (trigger.hidden !== !rack || (rack && trigger.parentElement !== rack)) {
    announce("screen:changing");
    trigger.hidden = !rack;
    rack?.append(trigger);
  }
  if (tokens === null) return;
  trigger.classList.toggle("dry", !tokens);
  trigger.querySelector(".tokens").dataset.left = tokens;
  trigger.querySelectorAll(".tokens i").forEach((pip, index) => pip.classList.toggle("full", index < tokens));
  const text = tokens ? `${tokens} token${tokens === 1 ? "" : "s"}` : "Out of ammo";
  const words = trigger.querySelector(".ammo-state span");
  if (words.textContent !== text) words.textContent = text;
}

export function showForecast(taps) {
  if (!document.getElementById("new-trigger")) return;
  if (!waiting().length || !known) readPads();
  for (const output of document.querySelectorAll("[data-count]")) {
    if (!known.has(output.id)) known.set(output.id, Number(output.dataset.count));
  }
  const after = forecast(taps);
  for (const [id, value] of after) {
    if (typeof value === "number") {
      const output = document.getElementById(id);
      if (output) [output.textContent, output.previousElementSibling.disabled] = [value, !value];
    } else if (triggerOf(id) || value.name) draw(triggerOf(id) ?? ghostOf(id, value), value);
  }
  for (const [id, ghost] of ghosts) {
    // A morph may have made it the real one.
    if (!ghost.dataset.hero && !after.has(id)) ghost.remove();
    if (!after.get(id)?.name) ghosts.delete(id);
  }
  for (const row of document.querySelectorAll(".sheet [data-weapon]")) {
    row.hidden = after.has(row.dataset.weapon) && after.get(row.dataset.weapon).hero !== row.dataset.hero;
  }
}

document.addEventListener("outbox:answered", ({ detail: { tap, why } }) => {
  if (tap.page !== location.pathname) return;
  const before = [...(known ?? [])];
  known = null;
  if (why || !tap.order || !tap.seat) return;
  const { type, weapon, teammate, hero } = tap.order;
  const touched = before.filter(([id, each]) => (type === "search" ? each.hero === (teammate ?? hero) : id === weapon));
  if (type !== "undo") counted.push({ seat: tap.seat, tokensBefore: touched.map(([id, { tokens }]) => [id, tokens]) });
  else counted.splice(counted.findLastIndex(({ seat }) => seat === tap.seat) >>> 0, 1);
}, { capture: true });
