// Lays the markers over the map so that none hides another. Zoomed out, each is a disc with a name
// where there is room for one. Zoomed in, the tokens show for themselves and only the name is left.

import { afterEachChange, all, byId, centerOf, squareOf } from "./pieces.js";
import { corner, extent, isWhole, pixelOf, pixelsPerSquare } from "../scripts/viewport.js";

// In pixels a square.
const NEAR = 17;
// In pixels. A disc's box has room for the odds above it.
const DISC = { width: 46, height: 52 };
const SMALL_DISC = { width: 24, height: 24 };
const FLAG = { width: 14, height: 14 };
const FINGER = 44;
const STRIDE = 8;
// Where discs would cover more of the board than this, only the listed platoon's are full size.
const CROWDED = 0.15;

const NUDGES = Array.from({ length: 41 * 41 }, (_, n) => ({ x: ((n % 41) - 20) * STRIDE, y: (Math.floor(n / 41) - 20) * STRIDE }))
  .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y) || a.y - b.y);

const overlap = (a, b) => 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
const boxAt = (piece, size) => ({ ...pixelOf(centerOf(squareOf(piece))), ...size });

let placed = [];
let isCrowded = false;

export const needsRoom = () => isCrowded && isWhole();
export const isNear = () => pixelsPerSquare() >= NEAR;

function controls() {
  const [frame, seen] = [byId("map-pane").getBoundingClientRect(), corner()];
  return all(".map-controls").map((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: seen.x + left - frame.left + width / 2, y: seen.y + top - frame.top + height / 2, width, height };
  });
}

function arrange() {
  if (!byId("markers") || !pixelsPerSquare()) return;
  const [scale, bounds] = [pixelsPerSquare(), extent()];
  byId("map-pane").dataset.closeness = isNear() ? "near" : "far";
  byId("map-pane").toggleAttribute("data-whole", isWhole());
  const fits = ({ x, y, width, height }) =>
    x - width / 2 >= bounds.left && x + width / 2 <= bounds.right && y - height / 2 >= bounds.top && y + height / 2 <= bounds.bottom;
  const tokens = isNear() ? all(".token").map((token) => boxAt(token, { width: 1.2 * scale, height: 1.4 * scale })) : [];
  const flags = all(".point").map((point) => boxAt(point, FLAG));
  const taken = [...controls(), ...flags, ...tokens];
  const isFree = (box, others = taken) => fits(box) && !others.some((other) => overlap(box, other));

  const markers = all(".marker");
  isCrowded = !isNear() && markers.length * DISC.width * DISC.height > CROWDED * (bounds.right - bounds.left) * (bounds.bottom - bounds.top);
  const isSmall = (marker) => isCrowded && !byId(`tab-${marker.dataset.squad}`);

  // All is measured before anything is moved, so that the page is laid out once.
  placed = markers.sort((a, b) => isSmall(a) - isSmall(b)).map((marker) => {
    const name = marker.querySelector(".name");
    const label = { width: name.offsetWidth + 2, height: name.offsetHeight };
    // Beside a name there is room for the odds, so that it stays put as they come and go.
    const home = boxAt(marker, isNear() ? { width: label.width + 36, height: label.height + 4 } : isSmall(marker) ? SMALL_DISC : DISC);
    return { marker, name, label, home };
  });
  for (const each of placed) {
    const { home } = each;
    const around = { ...home, width: home.width + 42 * STRIDE, height: home.height + 42 * STRIDE };
    // One that stands at a flag wears it, and so may cover it.
    const wearsFlag = !isNear() && each.marker.querySelector(".flaw.flag");
    const others = taken.filter((other) => overlap(around, other) && !(wearsFlag && flags.includes(other)));
    const nudged = (nudge) => ({ ...home, x: home.x + nudge.x, y: home.y + nudge.y });
    each.box = nudged(NUDGES.find((nudge) => isFree(nudged(nudge), others)) ?? NUDGES[0]);
    taken.push(each.box);
  }
  for (const { marker, name, label, home, box } of placed) {
    const beside = (dx, dy) => ({ ...label, x: box.x + (dx * (box.width + label.width)) / 2, y: box.y + (dy * (box.height + label.height)) / 2 });
    const shifted = (spot) => ({ ...spot, x: Math.min(Math.max(spot.x, bounds.left + label.width / 2), bounds.right - label.width / 2) });
    const spot = isNear() ? box : [shifted(beside(0, 1.02)), shifted(beside(0, -1.02)), beside(1.02, 0), beside(-1.02, 0)].find((it) => !isSmall(marker) && isFree(it));
    if (spot && !isNear()) taken.push(spot);
    Object.assign(name.style, { visibility: spot ? "" : "hidden", translate: spot ? `${spot.x - box.x}px ${spot.y - box.y}px` : "" });
    marker.classList.toggle("small", isSmall(marker));
    marker.style.translate = `${box.x}px ${box.y}px`;
    marker.style.setProperty("--stem", `${Math.hypot(home.x - box.x, home.y - box.y)}px`);
    marker.style.setProperty("--bearing", `${Math.atan2(home.y - box.y, home.x - box.x)}rad`);
    marker.style.setProperty("--half-name", `${label.width / 2}px`);
  }
  follow();
}

function follow() {
  const { x, y } = corner();
  if (byId("markers")) byId("markers").style.translate = `${-x}px ${-y}px`;
}

export function markerAt(point) {
  const touch = { ...pixelOf(point), width: 0, height: 0 };
  const away = ({ box }) => Math.hypot(box.x - touch.x, box.y - touch.y);
  const reach = ({ box }) => ({ ...box, width: Math.max(box.width, FINGER), height: Math.max(box.height, isNear() ? FINGER * 0.6 : FINGER) });
  return placed.filter((each) => overlap(touch, reach(each))).sort((a, b) => away(a) - away(b))[0]?.marker;
}

export const pixelOfMarker = (id) => placed.find(({ marker }) => marker.dataset.id === id)?.box;

document.addEventListener("map:zoomed", arrange);
document.addEventListener("map:panned", follow);
document.fonts.ready.then(arrange);
afterEachChange(arrange);
