// Picking things up on the Monkeys With Guns map and putting them down, by drag, by taps or by keys.

import { brush, marker, smoke, squadOf, squareOf, tokens } from "./map-tools.js";
import { go } from "../scripts/taps.js";
import { ARROWS, handleGestures, map, pixelsPerSquare, reveal } from "../scripts/viewport.js";

const FINGER = 16;
const MEASURE_AFTER = 60;

const byId = (id) => document.getElementById(id);
const choice = (name) => document.querySelector(`.map-tools [name=${name}]:checked`)?.value;
const isPainting = () => choice("tool") === "paint";
const isSame = (a, b) => a?.x === b?.x && a?.y === b?.y;

let tool = null;
let to;
let grip = null;
let measuring = null;

function hold(next, square) {
  tool = next ?? (isPainting() ? brush(choice("brush")) : null);
  to = square;
  show();
}

function toolFor(piece) {
  return piece.matches(".token") ? tokens(piece, choice("tool") === "one") : marker(piece);
}

function aim(square) {
  const next = tool.snap(square);
  if (!isSame(next, to)) hold(tool, next);
}

function show() {
  byId("overlay")?.replaceChildren(...(tool?.shapes(to) ?? []));
  const status = byId("map-status");
  if (!status) return;
  Object.assign(status, { textContent: tool?.name ?? status.dataset.idle, className: "grow" });
  Object.assign(byId("map-confirm"), { hidden: !(to && tool.verb) || Boolean(grip), textContent: tool?.verb || "" });
  byId("map-details").hidden = !tool?.details || Boolean(to);
  byId("map-details").setAttribute("href", tool?.details ?? "?");
  clearTimeout(measuring);
  if (to && tool.measure) measuring = setTimeout(showMeasure, MEASURE_AFTER, tool, to);
}

async function showMeasure(measured, square) {
  const way = await measured.measure(square).catch(() => null);
  if (!way || measured !== tool || square !== to) return;
  byId("map-status").textContent = `${tool.name}: ${way.text}`;
  byId("map-status").classList.toggle("bad", way.isOver);
}

async function finish() {
  const [used, square] = [tool, to];
  if (!square || !used.verb || (used.piece && isSame(square, used.from))) return hold(used);
  await used.finish(square);
  if (isSame(to, square) && !grip) holdAgain();
}

// After a morph the pieces may be elsewhere, or gone.
function holdAgain(square) {
  const piece = tool?.piece && byId(tool.piece);
  const again = piece ? toolFor(piece) : null;
  hold(again, square && again?.verb === tool.verb ? again.snap(square) : undefined);
}

function pieceNear(point, selector) {
  const away = (piece) => {
    const { x, y } = squareOf(piece);
    const inset = piece.matches(".cloud") ? 0 : 0.5;
    return Math.hypot(x + inset - point.x, y + inset - point.y);
  };
  const [nearest] = [...map().querySelectorAll(selector)].sort((a, b) => away(a) - away(b));
  return nearest && away(nearest) <= Math.max(0.7, FINGER / pixelsPerSquare()) ? nearest : null;
}

const squareAt = ({ x, y }) => {
  const whole = tool?.isOnCorners ? Math.round : Math.floor;
  return { x: whole(x), y: whole(y) };
};

function attack(piece) {
  const enemy = squadOf(piece)?.dataset;
  if (!tool?.attacker || !enemy || enemy.side === squadOf(byId(tool.piece)).dataset.side) return false;
  go(`?attack=${tool.attacker}&target=${piece.matches(".hull") ? piece.dataset.id : enemy.squad}`);
  return true;
}

handleGestures({
  grab(point) {
    if (!byId("map-status")) return false;
    if (isPainting()) hold(brush(choice("brush"), squareAt(point)));
    else if (!tool?.isAiming) {
      // Any other piece must be picked first, so that a pan doesn't move it.
      const held = tool?.piece && byId(tool.piece);
      const piece = pieceNear(point, ".piece");
      const isHeld = piece && held && (piece === held || (squadOf(piece) && squadOf(piece) === squadOf(held)));
      if (!(isHeld || piece?.closest("[data-eager]")) || !toolFor(piece).verb) return false;
      hold(toolFor(piece));
    }
    // A piece keeps its place under the finger.
    const square = squareAt(point);
    grip = tool.piece ? { x: tool.from.x - square.x, y: tool.from.y - square.y } : { x: 0, y: 0 };
    return true;
  },
  drag(point) {
    const { x, y } = squareAt(point);
    if (tool) aim({ x: x + grip.x, y: y + grip.y });
  },
  drop() {
    grip = null;
    if (tool) finish();
  },
  cancel() {
    grip = null;
    holdAgain();
  },
  tap(point) {
    if (!byId("map-status")) return;
    if (isPainting()) {
      hold(brush(choice("brush"), squareAt(point)));
      aim(squareAt(point));
      return finish();
    }
    // With something in hand, a tap on a marker means its square.
    const piece = !tool?.isAiming && pieceNear(point, tool?.verb ? ".token" : ".piece");
    if (piece) return attack(piece) || hold(piece.id === tool?.piece ? null : toolFor(piece));
    return tool?.verb ? aim(squareAt(point)) : hold(null);
  },
});

function pickNext(step) {
  const each = choice("tool") === "one" ? ".token" : ".token:first-child";
  const own = [...map().querySelectorAll(`.squad:not([data-command=""]) ${each}, .piece[data-command]`)];
  const eager = own.filter((piece) => piece.closest("[data-eager]"));
  const pieces = [...new Set([...eager, ...own, ...map().querySelectorAll(each)])];
  const at = pieces.findIndex((piece) => piece.id === tool?.piece);
  const piece = pieces.at(at < 0 && step < 0 ? -1 : (at + step) % pieces.length);
  if (!piece) return;
  hold(toolFor(piece));
  reveal(tool.from);
}

document.addEventListener("keydown", (event) => {
  if (event.target !== map() || !byId("map-status") || event.ctrlKey || event.metaKey) return;
  const { key, shiftKey } = event;
  if (ARROWS[key] && (tool?.verb || tool?.isCursor)) {
    const [start, stride] = [to ?? tool.from, shiftKey ? 6 : 1];
    aim({ x: start.x + ARROWS[key][0] * stride, y: start.y + ARROWS[key][1] * stride });
    reveal(to);
  } else if (key === "Enter" && tool?.isCursor) hold(brush(choice("brush"), to ?? tool.from), to ?? tool.from);
  else if (key === "Enter" && tool) finish();
  else if (key === "Escape") hold(null);
  else if (/^[np]$/i.test(key) && !isPainting()) pickNext(/n/i.test(key) ? 1 : -1);
  else return;
  event.preventDefault();
});

function takeUp(next) {
  byId("map-pane").scrollIntoView({ block: "nearest" });
  map().focus({ preventScroll: true });
  hold(next);
  reveal(tool.from);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-pick], [data-aim], #map-confirm, #map-details");
  if (!control || !map()) return;
  event.preventDefault();
  event.stopPropagation();
  if (control.id === "map-confirm") return finish();
  if (control.id === "map-details") return go(tool.details);
  document.querySelector(".map-tools [value=squad]").checked = true;
  const token = map().querySelector(`[data-squad="${control.dataset.pick}"] .token:not(.wrecked, .pinned, .stunned)`);
  if (token) takeUp(toolFor(token));
  else if (control.hasAttribute("data-aim")) {
    if (control.closest(".sheet")) go("?");
    takeUp(smoke(control.getAttribute("href")));
  }
}, { capture: true });

document.addEventListener("change", ({ target }) => {
  if (target.closest(".map-tools")) (isPainting() ? hold : holdAgain)();
});

document.addEventListener("screen:changed", () => {
  if (!map()) tool = null;
  else if (tool?.piece && !grip) holdAgain(to);
  else show();
});

if (map()) show();
