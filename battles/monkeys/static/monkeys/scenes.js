// Plays out on the map what has just happened. The map already shows the result, so nothing waits for this.

import { pixelOfMarker } from "./markers.js";
import { all, byId, centerOf, isSame, squareOf, whereIs } from "./pieces.js";
import { make } from "../scripts/notices.js";
import { draw, isCalm, pixelOf, reveal } from "../scripts/viewport.js";

// In milliseconds.
export const MOVE = 380;
export const SCENE = 700;
const FLIGHT = 260;
const BETWEEN_SHOTS = 45;
const CAPTION = 2200;

export const positions = () => Object.fromEntries(all(".token, .marker").map((piece) => [piece.id, squareOf(piece)]));

// Says whether anything moved.
export function playMoves(before) {
  const moved = all(".token, .marker").filter((piece) => before[piece.id] && !isSame(before[piece.id], squareOf(piece)));
  for (const piece of isCalm() ? [] : moved) {
    const [was, now] = [before[piece.id], squareOf(piece)];
    const back = { x: was.x - now.x, y: was.y - now.y };
    const { x, y } = piece.matches(".marker") ? pixelOf(back) : back;
    // A token's own place is in its transform, and a marker's in its translate.
    const start = piece.matches(".marker") ? { transform: `translate(${x}px, ${y}px)` } : { translate: `${x}px ${y}px` };
    piece.animate([{ ...start, offset: 0 }], { duration: MOVE, easing: "ease-in-out" });
  }
  const walker = moved.find((piece) => piece.matches(".token"));
  if (walker) reveal(squareOf(walker), true);
  return Boolean(walker);
}

function flash(layer, element, frames, timing) {
  const animation = byId(layer).appendChild(element).animate(frames, { fill: "both", ...timing });
  animation.onfinish = () => element.remove();
}

export function playAttack({ target, shots, fallen, caption }) {
  const place = whereIs(target);
  if (!place) return;
  reveal(place, true);
  for (const [index, [shooter, victim, look]] of isCalm() ? [] : shots.entries()) {
    const [from, to] = [whereIs(shooter), whereIs(victim)].map((square) => square && centerOf(square));
    if (!from || !to) continue;
    const streak = draw("path", { class: `streak tinted ${look}`, d: `M${from.x} ${from.y}L${to.x} ${to.y}`, pathLength: 1 });
    flash("effects", streak, { strokeDashoffset: [0.25, -1] }, { duration: FLIGHT, delay: index * BETWEEN_SHOTS });
  }
  for (const square of isCalm() ? [] : fallen.map(whereIs).filter(Boolean)) {
    const burst = draw("circle", { class: "burst", cx: square.x + 0.5, cy: square.y + 0.5, r: 1.4 });
    flash("effects", burst, { scale: [0, 1], opacity: [1, 1, 0] }, { duration: 500, delay: FLIGHT });
  }
  const { x, y } = pixelOfMarker(target) ?? pixelOf(centerOf(place));
  const label = make("b", { className: `outcome-caption${fallen.length ? " bad" : ""}`, textContent: caption });
  label.style.translate = `${x}px ${y}px`;
  flash("captions", label, { opacity: isCalm() ? [1, 1] : [0, 1, 1, 1, 1, 1, 1, 0] }, { duration: CAPTION, delay: isCalm() ? 0 : FLIGHT });
}
