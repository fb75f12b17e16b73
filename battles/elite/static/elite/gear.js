// A hero's Gear sheet needs no connection: it is fetched ahead, and its taps are instant.

import { newKey, post } from "../scripts/outbox.js";
import { enqueue, request } from "../scripts/queue.js";
import { noteOpener, reload, screenIn, swapSheet } from "../scripts/screen.js";
import { tapOf } from "../scripts/taps.js";

const PATIENCE = 8000;
// By a link's address: its sheet, and the data-gear that the link had when that was fetched.
const fetched = new Map();

async function fetchAhead(link) {
  const [query, { gear }] = [link.getAttribute("href"), link.dataset];
  const before = fetched.get(query);
  if (before?.gear === gear) return;
  fetched.set(query, { ...before, gear });
  const { text } = await request(query, PATIENCE, { headers: { "HX-Request": "true" } });
  const parts = screenIn(text ?? "")?.querySelectorAll(".scrim, .sheet");
  fetched.set(query, parts?.length ? { gear, parts } : { parts: before?.parts });
}

document.addEventListener("htmx:confirm", (event) => {
  const { elt: link, path } = event.detail;
  const parts = fetched.get(path)?.parts;
  if (!parts || link.localName !== "a") return;
  event.preventDefault();
  noteOpener(link);
  swapSheet(path, ...[...parts].map((part) => document.importNode(part, true)));
  if (navigator.onLine) enqueue(() => reload({ delays: [] }).catch(() => {}));
}, { capture: true });

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.seat || submitter?.name !== "do") return;
  event.preventDefault();
  const [order, about] = tapOf(form, submitter);
  if (order.type === "equip") {
    const typed = new FormData(form);
    order.weapon = newKey();
    about.figures = { name: order.name ?? typed.get("name"), basic: order.basic ?? typed.has("basic") };
    Object.assign(about, { label: `Equipping ${about.figures.name}`, button: `weapon-${order.weapon}` });
  }
  swapSheet("?");
  post(order, { ...about, seat: form.dataset.seat });
}, { capture: true });

const fetchAll = () => document.querySelectorAll("[data-gear]").forEach(fetchAhead);

document.addEventListener("screen:changed", fetchAll);
fetchAll();
