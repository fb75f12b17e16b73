// Pan, pinch and zoom for the svg.map of either game. Points are in the board's squares.
// A map with data-nearest turns to suit the screen, with that edge at the bottom or on the left.

import { announce } from "./notices.js";
import { enqueue } from "./queue.js";

const FEWEST_SQUARES = 7;
const SLOP = 6;
// In pixels: around the whole board, and between a piece that is revealed and the edge.
const MARGIN = 6;
const ELBOW_ROOM = 70;
const WORTH_TURNING = 1.15;
const GLIDE = 280;

export const map = () => document.querySelector("svg.map");
export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const boardSize = () => ({ width: Number(map().dataset.width), height: Number(map().dataset.height) });
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

// `x` and `y` are the middle of the view, on the board once it is turned. `scale` is pixels a square.
const view = { x: 0, y: 0, scale: 0, fitting: 0, turn: 0, width: 0, height: 0 };
let drawn = view;
let fitted = {};
let gliding = null;

export const pixelsPerSquare = () => view.scale;
export const isWhole = () => view.scale <= view.fitting;

function turned({ x, y }, quarters = view.turn) {
  for (let left = (quarters + 4) % 4; left; left -= 1) [x, y] = [-y, x];
  return { x, y };
}

function edges() {
  const { width, height } = boardSize();
  const { x, y } = turned({ x: width, y: height });
  return { left: Math.min(x, 0), right: Math.max(x, 0), top: Math.min(y, 0), bottom: Math.max(y, 0) };
}

// For what is laid over the map: pixels from the board's corner, which panning doesn't change.
export function pixelOf(point) {
  const { x, y } = turned(point);
  return { x: x * view.scale, y: y * view.scale };
}

export const corner = () => ({ x: view.x * view.scale - view.width / 2, y: view.y * view.scale - view.height / 2 });

// All that can be brought into view, in those pixels.
export function extent() {
  const [board, seen] = [edges(), corner()];
  return {
    left: Math.min(board.left * view.scale, seen.x),
    top: Math.min(board.top * view.scale, seen.y),
    right: Math.max(board.right * view.scale, seen.x + view.width),
    bottom: Math.max(board.bottom * view.scale, seen.y + view.height),
  };
}

function pointOf({ clientX, clientY }) {
  return turned(new DOMPoint(clientX, clientY).matrixTransform(map().getScreenCTM().inverse()), -view.turn);
}

// Drawing terrain anew is slow, so a map that turns is slid in its pane until it comes to rest.
function look({ x = view.x, y = view.y, scale = view.scale, isSliding = false }, hasChanged = scale !== view.scale) {
  const { left, right, top, bottom } = edges();
  const [width, height] = [view.width / scale, view.height / scale];
  const within = (at, from, to, span) => {
    const room = span / 2 - MARGIN / scale;
    return to - from <= 2 * room ? (from + to) / 2 : clamp(at, from + room, to - room);
  };
  Object.assign(view, { scale, x: within(x, left, right, width), y: within(y, top, bottom, height) });
  if (!isSliding || !map().dataset.nearest) {
    drawn = { x: view.x, y: view.y };
    map().setAttribute("viewBox", [view.x - width / 2, view.y - height / 2, width, height].join(" "));
  }
  map().style.translate = `${(drawn.x - view.x) * scale}px ${(drawn.y - view.y) * scale}px`;
  if (hasChanged) announce("map:zoomed");
  announce("map:panned");
}

export function fit() {
  const element = map();
  const [width, height] = [element?.clientWidth, element?.clientHeight];
  const shape = `${width} ${height} ${element?.dataset.width} ${element?.dataset.height} ${element?.dataset.nearest}`;
  if (!width || !height || (element === fitted.element && shape === fitted.shape)) return;
  if (element !== fitted.element) resizing.observe(element.parentElement);
  const [board, wasWhole, was] = [boardSize(), isWhole() || element !== fitted.element, turned(view, -view.turn)];
  const scaleFor = (across, down) => Math.min((width - 2 * MARGIN) / across, (height - 2 * MARGIN) / down);
  const [upright, sideways] = [scaleFor(board.width, board.height), scaleFor(board.height, board.width)];
  const isAcrossScreen = (board.width < board.height) === (innerWidth > innerHeight);
  const isSideways = Boolean(element.dataset.nearest) && sideways > WORTH_TURNING * upright && isAcrossScreen;
  const turn = Number(isSideways) + 2 * (element.dataset.nearest === "top");
  Object.assign(view, { width, height, turn, fitting: isSideways ? sideways : upright });
  fitted = { element, shape };
  element.style.setProperty("--turn", `${90 * turn}deg`);
  look({ ...turned(was), scale: wasWhole ? view.fitting : Math.max(view.scale, view.fitting) }, true);
}

const resizing = new ResizeObserver(fit);
document.addEventListener("screen:changed", fit);
fit();

// `around` stays where it is on the screen.
function zoom(factor, around) {
  const fixed = around ? turned(around) : view;
  const most = Math.max(Math.min(view.width, view.height) / FEWEST_SQUARES, view.fitting);
  const scale = clamp(view.scale * factor, view.fitting, most);
  const share = view.scale / scale;
  cancelAnimationFrame(gliding);
  look({ x: fixed.x - (fixed.x - view.x) * share, y: fixed.y - (fixed.y - view.y) * share, scale });
}

function pan(from, to) {
  look({ x: view.x + (from.clientX - to.clientX) / view.scale, y: view.y + (from.clientY - to.clientY) / view.scale, isSliding: true });
}

function rest() {
  cancelAnimationFrame(gliding);
  if (drawn.x !== view.x || drawn.y !== view.y) look({});
}

// Brings a square into view. With `isGently` it glides there, and puts it in the middle.
export function reveal(square, isGently = false) {
  const point = turned({ x: square.x + 0.5, y: square.y + 0.5 });
  const [across, down] = [view.width, view.height].map((side) => Math.max(side / 2 - ELBOW_ROOM, 0) / view.scale);
  const near = { x: clamp(view.x, point.x - across, point.x + across), y: clamp(view.y, point.y - down, point.y + down) };
  if (isWhole() || (near.x === view.x && near.y === view.y)) return;
  cancelAnimationFrame(gliding);
  if (!isGently || isCalm()) return look(isGently ? point : near);
  const [start, began] = [{ ...view }, performance.now()];
  const glide = () => {
    const share = Math.sin((Math.min((performance.now() - began) / GLIDE, 1) * Math.PI) / 2);
    look({ x: start.x + (point.x - start.x) * share, y: start.y + (point.y - start.y) * share, isSliding: share < 1 });
    if (share < 1) gliding = requestAnimationFrame(glide);
  };
  glide();
}

export function closeIn(square, factor) {
  zoom(factor);
  look(turned(square));
}

// `hand.grab(point)` says whether a drag from there is its own. Any other drag pans.
// `hand.focus()` may give the square that the zoom buttons close in on, while it is in view.
export function handleGestures(hand) {
  const pointers = new Map();
  let press = null;
  let release = null;

  document.addEventListener("pointerdown", (event) => {
    if (!event.target.closest("svg.map") || event.button) return;
    rest();
    if (event.isPrimary) pointers.clear();
    map().setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    if (press?.isGrabbed) hand.cancel();
    press = pointers.size === 1 ? { event } : null;
  });

  document.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (other) return pinch(last, event, other);
    if (press && !press.isDrag) {
      if (apart(event, press.event) < SLOP) return;
      Object.assign(press, { isDrag: true, isGrabbed: hand.grab(pointOf(press.event)) });
      // An update could shift the page under the finger, so it waits for the drop.
      const dropped = new Promise((resolve) => { release = resolve; });
      enqueue(() => dropped);
    }
    if (press?.isGrabbed) hand.drag(pointOf(event));
    // With nothing to pan to, a finger on the map scrolls the page as it would anywhere else.
    else if (isWhole() && event.pointerType === "touch") scrollBy(0, last.clientY - event.clientY);
    else pan(last, event);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, (event) => {
      release?.();
      if (!pointers.delete(event.pointerId)) return;
      rest();
      if (!press) return;
      if (type === "pointercancel") hand.cancel();
      else if (press.isGrabbed) hand.drop();
      else if (!press.isDrag) hand.tap(pointOf(event));
      press = null;
    });
  }

  function step(factor) {
    const square = factor > 1 && hand.focus?.();
    const { x, y } = square ? pixelOf(square) : {};
    const isInView = Math.abs(x - view.x * view.scale) < view.width / 2 && Math.abs(y - view.y * view.scale) < view.height / 2;
    zoom(factor);
    if (isInView) look(turned(square));
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-zoom]");
    if (button) step(Number(button.dataset.zoom));
  });

  document.addEventListener("keydown", ({ target, key }) => {
    const factor = { "+": 1.6, "=": 1.6, "-": 0.625 }[key];
    if (factor && target === map()) step(factor);
  });
}

const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

function pinch(last, now, other) {
  const middle = (a) => ({ clientX: (a.clientX + other.clientX) / 2, clientY: (a.clientY + other.clientY) / 2 });
  rest();
  zoom(Math.max(apart(now, other), 1) / Math.max(apart(last, other), 1), pointOf(middle(last)));
  pan(middle(last), middle(now));
}

document.addEventListener("wheel", (event) => {
  // Where the page scrolls, the wheel does that until the map has been clicked. A trackpad's pinch sets ctrlKey.
  const scrolls = document.documentElement.scrollHeight > innerHeight && document.activeElement !== map();
  if (!event.target.closest("svg.map") || (scrolls && !event.ctrlKey)) return;
  event.preventDefault();
  rest();
  zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, pointOf(event));
}, { passive: false });

export function draw(tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  return shape;
}

export function onBoard({ x, y }, beyond = 0) {
  const { width, height } = boardSize();
  return { x: clamp(x, 0, width - 1 + beyond), y: clamp(y, 0, height - 1 + beyond) };
}

export function middle() {
  const { x, y } = turned(view, -view.turn);
  return { x: Math.round(x), y: Math.round(y) };
}

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// The step on the board that goes an arrow key's way on the screen.
export const stepOf = (key) => turned({ x: ARROWS[key][0], y: ARROWS[key][1] }, -view.turn);
