// What a hand can hold on the Monkeys With Guns map. Each tool has the square that it starts `from`,
// and for a square that it is taken `to`: what to draw, what to call it and what to do.

import { all, byId, distance, squadBy, squadOf, squareOf, whereIs } from "./pieces.js";
import { csrfToken } from "../scripts/outbox.js";
import { command, go } from "../scripts/taps.js";
import { rectangle } from "../scripts/rectangle.js";
import { draw, map, middle, onBoard } from "../scripts/viewport.js";

const ABLE = ".token:not(.pinned, .stunned)";
const canvas = document.createElement("canvas").getContext("2d");

const send = (order) => command(byId("play"), order);
const ring = ({ x, y }, kind, r = 0.66) => draw("circle", { class: kind, cx: x + 0.5, cy: y + 0.5, r });
const ruler = (from, to) => draw("path", { class: "ruler", d: `M${from.x + 0.5} ${from.y + 0.5}L${to.x + 0.5} ${to.y + 0.5}` });
const actionsOf = (squad) => Number(byId(`panel-${squad}`)?.dataset.actions);
const pathsOf = (id) => byId(`reach-${id}`)?.dataset.paths.split("|").filter(Boolean) ?? [];
const reachOf = (paths) => paths.map((d, index) => draw("path", { class: `reach ${index ? "two" : "one"}-action`, d })).reverse();
const isInside = (path, { x, y }) => canvas.isPointInPath(new Path2D(path), x + 0.5, y + 0.5);

// Distance makes a circle into an eight-pointed shape.
export function rangeRing({ x, y }, range) {
  const [far, slant] = [range + 0.5, (range + 0.5) / 1.5];
  const corners = [[far, 0], [slant, slant], [0, far], [-slant, slant], [-far, 0], [-slant, -slant], [0, -far], [slant, -slant]];
  return draw("path", { class: "range", d: `M${corners.map(([dx, dy]) => `${x + 0.5 + dx} ${y + 0.5 + dy}`).join("L")}z` });
}

async function measure(move) {
  const request = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body: JSON.stringify(move) };
  const { shared, ways, to, attacks, detail } = await (await fetch(map().dataset.measure, request)).json();
  if (!ways) return { text: detail, isOver: true };
  const limit = ({ speed }) => (move.double ? 2 : 1) * speed;
  const strain = (way) => (way.squares ?? Infinity) - limit(way);
  const worst = ways.reduce((a, b) => (strain(b) > strain(a) ? b : a));
  const text = worst.squares === null ? "no way through" : `${worst.squares} of ${limit(worst)} squares`;
  const squares = Object.values(to).map(([x, y]) => ({ x, y }));
  return { text: shared ? `${text} in this action` : text, isOver: strain(worst) > 0, squares, attacks };
}

// What a move of a squad and of one piece share. A long one is offered, and not made at the drop.
function moving(squad, isLong, destination) {
  const isDouble = (to) => isLong(to) && actionsOf(squad) > 1;
  const order = (to) => ({ type: "move", squad, ...destination(to), ...(isDouble(to) && { double: true }) });
  return { squad, order, isLong, verb: (to) => (isDouble(to) ? "Double move" : "Move here"), measure: (to) => measure(order(to)) };
}

// A squad whose turn it is. The server forms it up around the square.
export function marching(squad) {
  const [from, paths] = [whereIs(squad), pathsOf(squad)];
  const isLong = (to) => Boolean(paths.length) && !isInside(paths[0], to);
  return {
    ...moving(squad, isLong, ({ x, y }) => ({ toward: [x, y] })),
    id: squad,
    again: () => (byId(`panel-${squad}`) ? marching(squad) : null),
    from,
    name: squadBy(squad).dataset.name,
    ground: () => reachOf(paths),
    snap: onBoard,
    shapes: (to, squares) => [
      ...all(ABLE, squadBy(squad)).map((token) => ring(squareOf(token), "chosen")),
      ...(to ? [ruler(from, squares?.[0] ?? to), ...(squares ?? [to]).map((square) => ring(square, "ghost", 0.6))] : []),
    ],
  };
}

// One piece, or a whole squad that is placed by hand and keeps its formation.
export function tokens(token, isAlone) {
  const { squad, name, command: type } = squadOf(token).dataset;
  const { id, speed } = token.dataset;
  const places = (isAlone ? [token] : all(".token", squadOf(token))).map((mate) => ({ id: mate.dataset.id, ...squareOf(mate) }));
  const [from, paths] = [squareOf(token), pathsOf(id)];
  const shifted = (to) => places.map((place) => ({ ...place, x: place.x + to.x - from.x, y: place.y + to.y - from.y }));
  const destination = (to) => ({ to: Object.fromEntries(shifted(to).map((place) => [place.id, [place.x, place.y]])) });
  const isLong = (to) => (paths.length ? !isInside(paths[0], to) : distance(from, to) > speed);
  return {
    ...(type === "move" && moving(squad, isLong, destination)),
    ...(type === "place" && { verb: () => "Place here", order: (to) => ({ type, ...destination(to) }) }),
    id: isAlone ? id : squad,
    again: () => byId(token.id) && (type === squadOf(byId(token.id)).dataset.command ? tokens(byId(token.id), isAlone) : null),
    from,
    name: isAlone ? `${token.dataset.name} of ${name}` : name,
    details: isAlone ? `?unit=${id}` : `?squad=${squad}`,
    ground: () => reachOf(paths),
    // The formation stops at the edge as one.
    snap(to) {
      for (const index of places.keys()) {
        const overshoot = shifted(to)[index];
        const inside = onBoard(overshoot);
        to = { x: to.x + inside.x - overshoot.x, y: to.y + inside.y - overshoot.y };
      }
      return to;
    },
    shapes: (to) => [
      ...places.map((place) => ring(place, "chosen")),
      ...(to ? [ruler(from, to), ...shifted(to).map((place) => ring(place, "ghost", 0.6))] : []),
    ],
  };
}

const cloudAt = ({ x, y }) => draw("circle", { class: "ghost", cx: x, cy: y, r: map().dataset.smoke / 2 });

// A cloud or a victory point.
export function scenery(piece) {
  const { id, name, details, command: type } = piece.dataset;
  const isCloud = piece.matches(".cloud");
  return {
    ...(type && { verb: () => "Place here", order: ({ x, y }) => ({ type, [isCloud ? "cloud" : "point"]: id, at: [x, y] }) }),
    id,
    again: () => byId(piece.id) && scenery(byId(piece.id)),
    from: squareOf(piece),
    name,
    details,
    isOnCorners: isCloud,
    snap: (to) => onBoard(to, Number(isCloud)),
    shapes: (to) => [isCloud ? cloudAt(to ?? squareOf(piece)) : ring(to ?? squareOf(piece), "ghost", 1.3)],
  };
}

const cloudTool = (from) => ({
  from,
  name: "Tap where the smoke goes",
  isOnCorners: true,
  isAiming: true,
  verb: () => "Smoke here",
  snap: (to) => onBoard(to, 1),
  shapes: (to) => (to ? [cloudAt(to)] : []),
});

export function smoke({ smoke: weapon, from: holder, range }) {
  const from = whereIs(holder);
  return {
    ...cloudTool(from ?? middle()),
    ground: () => (from && range ? [rangeRing(from, Number(range))] : []),
    isDecisive: true,
    order: ({ x, y }) => ({ type: "smoke", weapon, at: [x, y] }),
  };
}

export const smokeByHand = (sheet) => ({ ...cloudTool(middle()), finish: ({ x, y }) => go(`${sheet}&at=${x}&at=${y}`) });

export function brush(terrain, corner) {
  const tool = rectangle((squares) => send({ type: "paint", terrain, squares }), corner);
  return { ...tool, verb: tool.verb && (() => tool.verb) };
}

export const use = (tool, to) => (tool.finish ? tool.finish(to) : send(tool.order(to)));
