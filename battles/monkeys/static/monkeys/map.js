// The player's hand on the Monkeys With Guns map: picking things up, aiming them and putting them
// down, by drag, by taps or by keys.

import { brush, marching, rangeRing, scenery, smoke, smokeByHand, tokens, use } from "./map-tools.js";
import { isNear, markerAt, needsRoom } from "./markers.js";
import { acting, aim, mayAct, moveOn, pickAttack, pickNextTarget, pickSquad, pickTarget, showOrders } from "./orders.js";
import { afterEachChange, all, byId, isSame, squadBy, squadOf, squareOf, whereIs } from "./pieces.js";
import { showButton, showStatus } from "./status.js";
import { coached, showCoaching } from "./coaching.js";
import { go } from "../scripts/taps.js";
import { ARROWS, closeIn, draw, handleGestures, map, pixelsPerSquare, reveal, stepOf } from "../scripts/viewport.js";

const FINGER = 16;
const MEASURE_AFTER = 60;
const OUT_OF_THE_CROWD = 1.9;

const choice = (name) => document.querySelector(`.map-tools [name=${name}]:checked`)?.value;
const isPainting = () => choice("tool") === "paint";
const hasHand = () => Boolean(byId("map-status"));

let tool = null;
let to;
let measured = null;
let grip = null;
let measuring = null;
let shownSeq = null;
let shownTab = null;

function hold(next, square) {
  tool = next ?? (isPainting() ? brush(choice("brush")) : acting() && marching(acting())) ?? null;
  [to, measured] = [square, null];
  clearTimeout(measuring);
  if (to && tool.measure) measuring = setTimeout(measure, MEASURE_AFTER, tool, to);
  show();
}

async function measure(held, square) {
  const way = await held.measure(square).catch(() => null);
  if (!way || held !== tool || square !== to) return;
  measured = way;
  show();
}

function show() {
  const { attack, target, chance, isOpen } = aim();
  const isArmed = Boolean(tool?.squad && attack);
  const stands = measured?.squares?.[0] ?? to ?? tool?.from;
  const range = isArmed && isOpen && attack.range && stands ? [rangeRing(stands, attack.range)] : [];
  const end = isArmed && !to && chance?.can_harm && whereIs(target);
  const sight = end && stands ? [draw("path", { class: "sight", d: `M${stands.x + 0.5} ${stands.y + 0.5}L${end.x + 0.5} ${end.y + 0.5}` })] : [];
  byId("underlay").replaceChildren(...(tool?.ground?.() ?? []), ...range, ...sight);
  byId("overlay").replaceChildren(...(tool?.shapes(to, measured?.squares) ?? []));
  const outlook = measured?.attacks?.find(({ weapons }) => weapons[0] === attack?.weapons[0]);
  const figures = Object.fromEntries((outlook?.targets ?? []).map(({ target: id, figure }) => [id, figure]));
  showOrders(to || !isArmed ? figures : null, Boolean(tool?.id) && tool.squad !== acting());
  const picked = tool?.id ?? acting();
  for (const marker of all(".marker")) marker.classList.toggle("chosen", marker.dataset.id === picked);
  for (const tab of all("[data-pick]")) tab.setAttribute("aria-pressed", tab.dataset.pick === (tool?.squad ?? picked));
  showStatus(tool, to, measured);
  showButton(tool, to, Boolean(grip));
  showCoaching(tool, to);
}

function take(piece) {
  if (piece.matches(".point, .cloud")) return scenery(piece);
  const squad = piece.dataset.squad ?? squadOf(piece).dataset.squad;
  const token = byId(`token-${piece.dataset.id}`) ?? squadBy(squad).querySelector(".token");
  const isAlone = choice("tool") === "one" || Boolean(token?.matches(".hull") && piece.dataset.id !== squad);
  if (mayAct(squad) && squad !== acting()) pickSquad(squad);
  if (mayAct(squad) && !(isAlone && token)) return marching(squad);
  return token && tokens(token, isAlone);
}

function takeSquad(squad) {
  hold(take(byId(`marker-${squad}`) ?? squadBy(squad).querySelector(".token") ?? squadBy(squad)));
  if (tool?.from) reveal(tool.from, true);
}

function point(square) {
  const next = tool.snap(square);
  if (!isSame(next, to)) hold(tool, next);
}

async function finish() {
  const [used, square] = [tool, to];
  if (!square || !used.verb || (used.again && isSame(square, used.from))) return hold(used);
  await use(used, square);
  if (isSame(to, square) && !grip) hold(tool?.again?.());
}

function pieceAt(spot, selector) {
  const away = (piece) => {
    const { x, y } = squareOf(piece);
    const inset = piece.matches(".cloud") ? 0 : 0.5;
    return Math.hypot(x + inset - spot.x, y + inset - spot.y);
  };
  const [nearest] = all(selector, map()).sort((a, b) => away(a) - away(b));
  const found = nearest && away(nearest) <= Math.max(0.7, FINGER / pixelsPerSquare()) ? nearest : null;
  // Zoomed out, a marker is on top of the tokens.
  return isNear() || choice("tool") === "one" ? found ?? markerAt(spot) : markerAt(spot) ?? found;
}

const squadIdOf = (piece) => piece.dataset.squad ?? squadOf(piece)?.dataset.squad;

function squareAt({ x, y }) {
  const whole = tool?.isOnCorners ? Math.round : Math.floor;
  return { x: whole(x), y: whole(y) };
}

function aimAt(piece) {
  const enemy = squadIdOf(piece);
  if (!tool?.squad || !enemy || squadBy(enemy).dataset.side === squadBy(tool.squad).dataset.side) return false;
  pickTarget(piece.matches(".hull, .marker") ? piece.dataset.id : enemy);
  hold(tool);
  return true;
}

handleGestures({
  focus: () => tool?.from,
  grab(spot) {
    if (!hasHand()) return false;
    const piece = !tool?.isAiming && pieceAt(spot, ".piece");
    if (isPainting()) hold(brush(choice("brush"), squareAt(spot)));
    else if (!tool?.isAiming) {
      // Any other piece must be picked first, so that a pan doesn't move it.
      const isHeld = piece && tool && [piece.dataset.id, squadIdOf(piece)].includes(tool.id);
      const taken = (isHeld || (piece && squadBy(squadIdOf(piece))?.hasAttribute("data-eager"))) && take(piece);
      if (!taken?.verb) return false;
      hold(taken);
    }
    // What keeps its shape keeps its place under the finger.
    const square = squareAt(spot);
    grip = piece && tool.details ? { x: tool.from.x - square.x, y: tool.from.y - square.y } : { x: 0, y: 0 };
    return true;
  },
  drag(spot) {
    const { x, y } = squareAt(spot);
    if (tool) point({ x: x + grip.x, y: y + grip.y });
  },
  drop() {
    grip = null;
    if (to && (tool.isLong?.(to) || tool.isDecisive)) show();
    else if (tool) finish();
  },
  cancel() {
    grip = null;
    if (hasHand()) hold(tool?.again?.());
  },
  tap(spot) {
    if (!hasHand()) return;
    if (isPainting()) {
      hold(brush(choice("brush"), squareAt(spot)));
      point(squareAt(spot));
      return finish();
    }
    // With something in hand, a tap on a cloud or a victory point means its square.
    const piece = !tool?.isAiming && pieceAt(spot, tool?.verb ? ".token" : ".piece");
    if (!piece) return tool?.verb ? point(squareAt(spot)) : hold(null);
    const taken = aimAt(piece) ? tool : take(piece);
    if (taken !== tool) hold(taken?.id === tool?.id && !tool?.squad ? null : taken);
  },
});

function pickNext(step) {
  const each = choice("tool") === "one" ? all(".token") : all(".marker");
  const rank = (piece) => {
    const squad = squadBy(squadIdOf(piece));
    return squad.hasAttribute("data-eager") ? 0 : squad.dataset.command ? 1 : 2;
  };
  const ranked = (wanted) => each.filter((piece) => rank(piece) === wanted);
  const pieces = [...ranked(0), ...ranked(1), ...all(".piece[data-command]"), ...ranked(2)];
  const at = pieces.findIndex((piece) => piece.dataset.id === tool?.id);
  const piece = pieces.at(at < 0 && step < 0 ? -1 : (at + step) % pieces.length);
  if (piece) hold(take(piece));
  if (tool?.from) reveal(tool.from);
}

function press({ key, shiftKey }) {
  if (ARROWS[key] && (tool?.verb || tool?.isCursor)) {
    const [start, stride, step] = [to ?? tool.from, shiftKey ? 6 : 1, stepOf(key)];
    point({ x: start.x + step.x * stride, y: start.y + step.y * stride });
    reveal(to);
  } else if (key === "Enter" && tool?.isCursor) hold(brush(choice("brush"), to ?? tool.from), to ?? tool.from);
  else if (key === "Enter" && tool) finish();
  else if (key === "Escape") hold(null);
  else if (/^[np]$/i.test(key) && !isPainting()) pickNext(/n/i.test(key) ? 1 : -1);
  else if (/^t$/i.test(key) && tool?.squad) {
    pickNextTarget();
    hold(tool);
    reveal(whereIs(aim().target) ?? tool.from);
  } else if (/^f$/i.test(key) && tool?.squad && !to) byId("map-confirm").click();
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  if (event.target !== map() || !hasHand() || event.ctrlKey || event.metaKey) return;
  if (!(event.repeat && /^f$/i.test(event.key)) && press(event)) event.preventDefault();
});

function takeUp(next) {
  scrollTo(0, 0);
  map().focus({ preventScroll: true });
  hold(next);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-pick], [data-attack], button[data-smoke], [data-aim], #map-cancel, #map-details");
  const isConfirm = to && event.target.closest("#map-confirm");
  if (!(control || isConfirm) || !hasHand()) return;
  event.preventDefault();
  event.stopPropagation();
  if (isConfirm) return finish();
  const { id, dataset } = control;
  if (id === "map-details") return go(control.getAttribute("href"));
  if (id !== "map-cancel" || (isPainting() && !to)) document.querySelector(".map-tools [value=squad]")?.click();
  if (id === "map-cancel") hold(null);
  else if (dataset.pick) takeSquad(dataset.pick);
  else if (dataset.smoke) takeUp(smoke(dataset));
  else if (dataset.attack) {
    pickAttack(JSON.parse(dataset.attack).source);
    hold(null);
  } else {
    go("?");
    takeUp(smokeByHand(control.getAttribute("href")));
  }
}, { capture: true });

document.addEventListener("change", ({ target }) => {
  if (target.closest(".map-tools")) hold(null);
});

// On a crowded board, each of the player's platoons comes up close as its turn begins.
function followPlatoon() {
  const first = document.querySelector(".tab:enabled")?.dataset.pick;
  const tab = first && squadBy(acting() ?? first).hasAttribute("data-eager") && document.querySelector(".tab").id;
  const square = tab && tab !== shownTab && needsRoom() && whereIs(acting() ?? first);
  shownTab = tab;
  if (square) closeIn(square, OUT_OF_THE_CROWD);
}

// After a morph the pieces may be elsewhere, or gone.
afterEachChange(() => {
  if (!hasHand()) return;
  const { seq } = byId("latest").dataset;
  const isNews = seq !== shownSeq;
  const before = acting();
  shownSeq = seq;
  if (grip) return show();
  if (isNews) {
    const wanted = coached().squad;
    if (mayAct(wanted)) pickSquad(wanted);
    else moveOn();
  }
  const isKept = acting() === before && (!tool?.squad || tool.squad === acting());
  const again = isKept && (tool?.again ? tool.again() : tool?.isDecisive && isNews ? null : tool);
  hold(again || null, again && to && isSame(again.from, tool.from) ? to : undefined);
  followPlatoon();
  if (acting() && acting() !== before && tool?.from) reveal(tool.from, true);
});
