// Keeps the count of what waits for the player true: in the masthead, the tab's title and the home
// page's list. A hidden tab goes on asking, since its title is then all that the player sees.

import { showLocalTimes } from "./times.js";

const EVERY = 60_000;
const AFTER_A_CHANGE = 2000;

const badge = () => document.getElementById("waiting-badge");
let timer = null;
let seq = document.getElementById("screen")?.dataset.seq;

function askIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(ask, ms);
}

async function ask() {
  askIn(EVERY);
  const answer = await fetch(badge().dataset.source).then((response) => response.ok && response.text(), () => "");
  const fresh = new DOMParser().parseFromString(answer || "", "text/html");
  for (const id of ["waiting-badge", "waiting-list"]) {
    const [old, next] = [document, fresh].map((page) => page.getElementById(id));
    if (!old || !next) continue;
    showLocalTimes(next);
    if (old.isEqualNode(next)) continue;
    if (id === "waiting-list") document.dispatchEvent(new CustomEvent("screen:changing"));
    old.replaceWith(next);
  }
  const count = Number(badge().dataset.count);
  document.title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
}

if (badge() && document.body.dataset.user) {
  askIn(EVERY);
  document.addEventListener("visibilitychange", () => askIn(0));
  addEventListener("pageshow", ({ persisted }) => persisted && askIn(0));
  document.addEventListener("screen:changed", () => {
    const now = document.getElementById("screen").dataset.seq;
    if (now !== seq) askIn(AFTER_A_CHANGE);
    seq = now;
  });
}
