// Notices what is new since this device last showed the battle, and has it played out or listed.

import { all, byId } from "./pieces.js";
import { MOVE, SCENE, playAttack, playMoves, positions } from "./scenes.js";
import { announce } from "../scripts/notices.js";
import { screen } from "../scripts/screen.js";
import { map } from "../scripts/viewport.js";

const STORE = "battles-seen";
const BATTLES_KEPT = 10;
// More entries than this at once, and the player can't have been watching.
const AT_A_GLANCE = 3;

function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORE)) ?? {};
  } catch {
    return {};
  }
}

function remember(seen) {
  const others = Object.entries(stored()).filter(([page]) => page !== location.pathname);
  try {
    localStorage.setItem(STORE, JSON.stringify(Object.fromEntries([...others, [location.pathname, seen]].slice(-BATTLES_KEPT))));
  } catch {
    // Without storage, a returning player is told all since their own last order.
  }
}

const isLive = () => "updates" in screen().dataset;
let seen = (screen() && isLive() && stored()[location.pathname]) || null;
let isArriving = true;
let nextSquad = null;

function tell(missed, since) {
  const lines = all("li", missed);
  const unseen = lines.filter(({ dataset }) => Number(dataset.seq) > since);
  for (const line of lines) line.style.display = unseen.includes(line) ? "" : "none";
  if (unseen.length) missed.style.display = "grid";
}

function catchUp() {
  if (!byId("latest") || document.hidden) return;
  const seq = Number(byId("latest").dataset.seq);
  const since = seen?.seq ?? (byId("missed") ? -1 : seq);
  const wasAway = (isArriving || seq - since > AT_A_GLANCE) && Number(byId("missed")?.dataset.seq) === seq;
  if (wasAway) tell(byId("missed"), since);
  if (map()) {
    const hasMoved = playMoves(seen?.at ?? {});
    const scenes = JSON.parse(byId(wasAway ? "missed" : "latest").dataset.scenes).filter((scene) => scene.seq > since);
    scenes.forEach((scene, index) => setTimeout(playAttack, hasMoved * MOVE + index * SCENE, scene));
  } else if (!isArriving && seq !== since) showNextSquad();
  const isNews = seq !== seen?.seq;
  [seen, isArriving] = [{ seq, at: map() ? positions() : {} }, false];
  if (isNews && isLive()) remember(seen);
}

function showNextSquad() {
  const card = !document.querySelector(".sheet") && document.querySelector(".squad-panel.next");
  if (card && card !== nextSquad) card.scrollIntoView({ block: "nearest" });
  nextSquad = card;
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#caught-up")) return;
  announce("screen:changing");
  byId("missed").style.display = "";
});

document.addEventListener("screen:changed", catchUp);
document.addEventListener("visibilitychange", catchUp);
catchUp();
