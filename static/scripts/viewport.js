// Pan, pinch and zoom for the svg.map of either game. Points are in squares.

import { enqueue } from "./queue.js";

const FEWEST_SQUARES = 8;
const SLOP = 6;

export const map = () => document.querySelector("svg.map");
const boardSize = () => ({ width: Number(map().dataset.width), height: Number(map().dataset.height) });
export const pixelsPerSquare = () => map().getScreenCTM().a;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

const pointOf = ({ clientX, clientY }) =>
  new DOMPoint(clientX, clientY).matrixTransform(map().getScreenCTM().inverse());
const isWhole = () => map().viewBox.baseVal.width >= boardSize().width;

function view({ x, y, width }) {
  const board = boardSize();
  const height = (width * board.height) / board.width;
  const box = [clamp(x, 0, board.width - width), clamp(y, 0, board.height - height), width, height];
  map().setAttribute("viewBox", box.join(" "));
  map().style.setProperty("--shown", width / board.width);
}

function zoom(factor, around) {
  const { x, y, width, height } = map().viewBox.baseVal;
  const fixed = around ?? { x: x + width / 2, y: y + height / 2 };
  const most = boardSize().width;
  const scale = clamp(width / factor, Math.min(FEWEST_SQUARES, most), most) / width;
  view({ x: fixed.x - (fixed.x - x) * scale, y: fixed.y - (fixed.y - y) * scale, width: width * scale });
}

function pan(dx, dy) {
  const { x, y, width } = map().viewBox.baseVal;
  view({ x: x + dx, y: y + dy, width });
}

export function reveal(point) {
  const { x, y, width, height } = map().viewBox.baseVal;
  pan(point.x - clamp(point.x, x + 2, x + width - 2), point.y - clamp(point.y, y + 2, y + height - 2));
}

// `hand.grab(point)` says whether a drag from there is its own. Any other drag pans.
export function handleGestures(hand) {
  const pointers = new Map();
  let press = null;
  let release = null;

  document.addEventListener("pointerdown", (event) => {
    if (!event.target.closest("svg.map") || event.button) return;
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
    const [from, to] = [pointOf(last), pointOf(event)];
    if (press?.isGrabbed) hand.drag(to);
    // With nothing to pan to, a finger on the map scrolls the page as it would anywhere else.
    else if (isWhole() && event.pointerType === "touch") scrollBy(0, last.clientY - event.clientY);
    else pan(from.x - to.x, from.y - to.y);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, (event) => {
      release?.();
      if (!pointers.delete(event.pointerId) || !press) return;
      if (type === "pointercancel") hand.cancel();
      else if (press.isGrabbed) hand.drop();
      else if (!press.isDrag) hand.tap(pointOf(event));
      press = null;
    });
  }
}

const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

function pinch(last, now, other) {
  const middle = (a) => ({ clientX: (a.clientX + other.clientX) / 2, clientY: (a.clientY + other.clientY) / 2 });
  const held = pointOf(middle(last));
  zoom(Math.max(apart(now, other), 1) / Math.max(apart(last, other), 1), held);
  const under = pointOf(middle(now));
  pan(held.x - under.x, held.y - under.y);
}

document.addEventListener("wheel", (event) => {
  // The wheel scrolls the page until the map has been clicked. A trackpad's pinch sets ctrlKey.
  if (!event.target.closest("svg.map") || !(event.ctrlKey || document.activeElement === map())) return;
  event.preventDefault();
  zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, pointOf(event));
}, { passive: false });

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-zoom]");
  if (button) zoom(Number(button.dataset.zoom));
});

document.addEventListener("keydown", ({ target, key }) => {
  const factor = { "+": 1.6, "=": 1.6, "-": 0.625 }[key];
  if (factor && target === map()) zoom(factor);
});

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
  const { x, y, width, height } = map().viewBox.baseVal;
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
