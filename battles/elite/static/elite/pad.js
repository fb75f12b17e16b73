// A hero's pad. A button with data-instant shows its tap at once, as pending, and the outbox sees
// it through. Nothing here decides anything: what the server answers replaces it.

import { pending, post, undo } from "../scripts/outbox.js";
import { showForecast } from "./forecast.js";
import { signal } from "./sounds.js";

const pressed = new Map();
let dry = null;

function tap(button) {
  if (button.type === "checkbox") return (button.checked = !button.checked);
  const order = JSON.parse(button.value);
  const seat = order.seat ?? order.hero ?? button.closest(".pad")?.parentElement.id.replace("hero-", "");
  const about = { seat, button: button.id, label: button.dataset.label };
  if (order.type === "undo") return undo(order, { ...about, label: "An undo" });
  if (order.type === "roll_dice") {
    order.keep = [...button.closest(".action-dice").querySelectorAll(":checked")].map(({ value }) => Number(value));
  }
  return post(order, about);
}

function showPending() {
  const taps = pending();
  showForecast(taps);
  for (const button of document.querySelectorAll("[data-instant]")) {
    const count = taps.filter((each) => each.button === button.id).length;
    if (count) button.dataset.pending = count;
    else delete button.dataset.pending;
  }
  noticeDryWeapons();
}

function noticeDryWeapons() {
  const now = [...document.querySelectorAll(".own .trigger.dry")].map(({ id }) => id);
  if (dry && now.some((id) => !dry.includes(id))) signal("dry");
  dry = now;
}

// Fingers on two buttons at once make no clicks, and on one tablet that is the usual way to play.
const instantAt = (element) => element?.closest("[data-instant]:enabled");

document.addEventListener("pointerdown", ({ target, pointerId, button }) => {
  if (!button) pressed.set(pointerId, instantAt(target));
});

document.addEventListener("pointerup", ({ pointerId, clientX, clientY }) => {
  const button = pressed.get(pointerId);
  pressed.delete(pointerId);
  if (button && instantAt(document.elementFromPoint(clientX, clientY)) === button) tap(button);
});

document.addEventListener("pointercancel", ({ pointerId }) => pressed.delete(pointerId));

document.addEventListener("click", (event) => {
  const button = instantAt(event.target);
  // One from a key or a screen reader has no pointer before it.
  const isUnpointed = event.detail === 0;
  if (!button || (isUnpointed && button.type === "checkbox")) return;
  event.preventDefault();
  if (isUnpointed) tap(button);
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && instantAt(event.target)) event.preventDefault();
});

document.addEventListener("outbox:answered", ({ detail }) => detail.why && signal("refused"));
for (const type of ["outbox:changed", "screen:changed"]) document.addEventListener(type, showPending);
showPending();
