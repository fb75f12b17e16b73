// What a hand can hold on the Monkeys With Guns map. Each tool has the square that it starts
// `from`, and for a square that it is taken `to`: what to draw, what to say and what to do.

import { csrfToken } from "../scripts/outbox.js";
import { command, go } from "../scripts/taps.js";
import { rectangle } from "../scripts/rectangle.js";
import { draw, map, middle, onBoard } from "../scripts/viewport.js";

export const squareOf = ({ dataset }) => ({ x: Number(dataset.x), y: Number(dataset.y) });
export const squadOf = (piece) => piece.closest(".squad");
const send = (order) => command(document.getElementById("play"), order);

const ring = ({ x, y }, kind, r = 0.8) => draw("circle", { class: kind, cx: x + 0.5, cy: y + 0.5, r });

export function tokens(token, isAlone) {
  const { squad, name, command: type } = squadOf(token).dataset;
  const unable = type === "move" ? ".wrecked, .pinned, .stunned" : ".wrecked";
  const mates = isAlone || token.matches(unable) ? [token] : squadOf(token).querySelectorAll(`.token:not(${unable})`);
  const places = [...mates].map((mate) => ({ id: mate.dataset.id, ...squareOf(mate) }));
  const from = squareOf(token);
  const shifted = (to) => places.map(({ id, x, y }) => ({ id, x: x + to.x - from.x, y: y + to.y - from.y }));
  const squares = (to) => Object.fromEntries(shifted(to).map(({ id, x, y }) => [id, [x, y]]));
  const order = (to) => ({ type, ...(type === "move" && { squad }), to: squares(to) });
  return {
    piece: token.id,
    from,
    name: isAlone ? `${token.dataset.name} of ${name}` : name,
    details: isAlone ? `?unit=${token.dataset.id}` : `?squad=${squad}`,
    attacker: type === "move" && squad,
    verb: type && !token.matches(".wrecked") && (type === "move" ? "Move here" : "Place here"),
    // The formation stops at the edge as one.
    snap(to) {
      for (const place of shifted(to)) {
        const overshoot = shifted(to).find(({ id }) => id === place.id);
        const inside = onBoard(overshoot);
        to = { x: to.x + inside.x - overshoot.x, y: to.y + inside.y - overshoot.y };
      }
      return to;
    },
    shapes: (to) => [
      ...places.map((place) => ring(place, "chosen")),
      ...(to ? shifted(to).map((place) => ring(place, "ghost", 0.56)) : []),
      ...(to ? [draw("path", { class: "ruler", d: `M${from.x + 0.5} ${from.y + 0.5}L${to.x + 0.5} ${to.y + 0.5}` })] : []),
    ],
    measure: type === "move" && ((to) => measure(order(to))),
    finish: (to) => send(order(to)),
  };
}

async function measure(move) {
  const request = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body: JSON.stringify(move) };
  const { shared, ways } = await (await fetch(map().dataset.measure, request)).json();
  const strain = ({ squares, speed }) => (squares ?? Infinity) - speed;
  const worst = ways.reduce((a, b) => (strain(b) > strain(a) ? b : a));
  const text = worst.squares === null ? "no way through" : `${worst.squares} of ${worst.speed} squares`;
  return { text: shared ? `${text} in this action` : text, isOver: strain(worst) > 0 };
}

const cloudAt = ({ x, y }) => draw("circle", { class: "ghost", cx: x, cy: y, r: map().dataset.smoke / 2 });

export function marker(piece) {
  const { id, name, details, command: type } = piece.dataset;
  const isCloud = piece.matches(".cloud");
  return {
    piece: piece.id,
    from: squareOf(piece),
    name,
    details,
    isOnCorners: isCloud,
    verb: type && "Place here",
    snap: (to) => onBoard(to, Number(isCloud)),
    shapes: (to) => [isCloud ? cloudAt(to ?? squareOf(piece)) : ring(to ?? squareOf(piece), "ghost", 1.3)],
    finish: ({ x, y }) => send({ type, [isCloud ? "cloud" : "point"]: id, at: [x, y] }),
  };
}

export function smoke(sheetAddress) {
  return {
    from: middle(),
    name: "Tap where the smoke goes",
    isOnCorners: true,
    isAiming: true,
    verb: "Smoke here",
    snap: (to) => onBoard(to, 1),
    shapes: (to) => (to ? [cloudAt(to)] : []),
    finish: ({ x, y }) => go(`${sheetAddress}&at=${x}&at=${y}`),
  };
}

export const brush = (terrain, corner) => rectangle((squares) => send({ type: "paint", terrain, squares }), corner);
