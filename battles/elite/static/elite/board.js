// Taps on Project: ELITE's board. The menu under it says what one does; the server says if it may.

import { pending, post } from "../scripts/outbox.js";
import { rectangle } from "../scripts/rectangle.js";
import { ARROWS, closeIn, draw, handleGestures, map, middle, onBoard, pixelsPerSquare, reveal } from "../scripts/viewport.js";

// In pixels a space.
const TOO_SMALL = 28;
const THUMB = 44;

const menu = () => document.getElementById("board-tool");
const tool = () => menu()?.value.split(" ") ?? [];
const isPainting = () => ["walls", "erase"].includes(tool()[0]);
const squareAt = ({ x, y }) => onBoard({ x: Math.floor(x), y: Math.floor(y) });
const squareOf = ({ dataset }) => squareAt({ x: Number(dataset.x), y: Number(dataset.y) });
const piecesAt = ({ x, y }, selector) =>
  [...map().querySelectorAll(selector)].filter((piece) => squareOf(piece).x === x && squareOf(piece).y === y);
const outline = ({ x, y }, kind) => draw("rect", { class: kind, x, y, width: 1, height: 1 });

let cursor = null;
let crate = null;
let stroke = null;
let followed = null;

// Where the dice of the hero in hand would take them, or the crate that they have picked.
function reach() {
  const hero = tool()[0] === "move" && document.getElementById(`token-${tool()[1]}`);
  return (hero && JSON.parse(hero.dataset.reach)[crate ?? 0]) || [];
}

// A board that is too fine for a thumb opens close up, and keeps the hero in hand in view.
function follow() {
  const hero = tool()[0] === "move" && document.getElementById(`token-${tool()[1]}`);
  const place = hero && JSON.stringify([hero.id, squareOf(hero)]);
  if (!place || place === followed || !pixelsPerSquare()) return;
  if (!followed && pixelsPerSquare() < TOO_SMALL) closeIn(squareOf(hero), THUMB / pixelsPerSquare());
  else reveal(squareOf(hero), true);
  followed = place;
}

function show() {
  if (!map()) return;
  follow();
  const coming = pending().filter((tap) => tap.square).map((tap) => outline(tap.square, "ghost"));
  const held = crate && document.getElementById(`crate-${crate}`);
  document.getElementById("overlay").replaceChildren(
    ...reach().map(([x, y]) => draw("circle", { class: "within-reach", cx: x + 0.5, cy: y + 0.5, r: 0.17 })),
    ...coming,
    ...(stroke?.shapes(cursor) ?? (cursor ? [outline(cursor, "chosen")] : [])),
    ...(held ? [outline(squareOf(held), "ghost")] : []),
  );
}

function startStroke(corner) {
  const erase = tool()[0] === "erase";
  stroke = rectangle((squares) => post({ type: "paint_walls", squares, erase }, { label: "Painting walls" }), corner);
}

function endStroke(square) {
  stroke.finish(square);
  stroke = null;
}

function act(square) {
  const [verb, which] = tool();
  const at = [square.x, square.y];
  const send = (order) => post(order, { label: "A tap on the board", square, seat: order.hero });
  if (verb === "start") send({ type: "place_start", at });
  if (verb === "crate") send({ type: "place_crate", crate: Number(which), at });
  if (verb === "place") send({ type: "place_hero", hero: which, at });
  if (verb !== "move") return;
  const [tapped] = piecesAt(square, ".crate");
  const [mate] = piecesAt(square, ".figurine").filter(({ dataset }) => menu().querySelector(`[value="move ${dataset.hero}"]`));
  const picked = tapped && Number(tapped.dataset.crate);
  if (picked) crate = picked === crate ? null : picked;
  else if (crate) {
    send({ type: "push_crate", hero: which, crate, to: at });
    crate = null;
  } else if (mate && !piecesAt(square, ".starting-space").length) menu().value = `move ${mate.dataset.hero}`;
  else send({ type: "move_hero", hero: which, to: at });
}

handleGestures({
  grab(point) {
    if (isPainting()) startStroke(squareAt(point));
    return isPainting();
  },
  drag(point) {
    cursor = squareAt(point);
    show();
  },
  drop() {
    const corner = cursor;
    cursor = null;
    endStroke(corner);
    show();
  },
  cancel() {
    [stroke, cursor] = [null, null];
    show();
  },
  tap(point) {
    const square = squareAt(point);
    if (square.x !== Math.floor(point.x) || square.y !== Math.floor(point.y)) return;
    cursor = null;
    if (isPainting()) {
      startStroke(square);
      endStroke(square);
    } else act(square);
    show();
  },
});

function describe(square) {
  const there = piecesAt(square, ".crate, .figurine").map((piece) => piece.dataset.name);
  if (reach().some(([x, y]) => x === square.x && y === square.y)) there.push("Within reach");
  return `${square.x + 1} across, ${square.y + 1} down. ${there.join(", ")}`;
}

document.addEventListener("keydown", (event) => {
  if (event.target !== map() || !menu()) return;
  const hero = document.getElementById(`token-${tool()[1]}`);
  const here = cursor ?? (hero ? squareOf(hero) : middle());
  const step = ARROWS[event.key];
  if (step) {
    cursor = onBoard({ x: here.x + step[0], y: here.y + step[1] });
    document.getElementById("board-status").textContent = describe(cursor);
    reveal(cursor);
  } else if (event.key === "Escape") [cursor, crate, stroke] = [null, null, null];
  else if (event.key !== "Enter") return;
  else if (!isPainting()) act(here);
  else if (stroke) endStroke(here);
  else startStroke((cursor = here));
  event.preventDefault();
  show();
});

for (const type of ["outbox:changed", "screen:changed", "change"]) document.addEventListener(type, show);
show();
