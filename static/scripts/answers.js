// Shows what became of each tap: on the screen if the player is still there, and else in a notice.

import { inBackground } from "./morphing.js";
import { make, sayLate, showNotices, toast, warn } from "./notices.js";
import { isStuck, newKey, post, put, waiting } from "./outbox.js";
import { enqueue } from "./queue.js";
import { reload, screen, sheet, show } from "./screen.js";

const PROMPT = 3000;
const REVISION = "expected_revision";

const pageLoad = newKey();
let visit = 0;

// The player has gone elsewhere on the screen without waiting for their taps.
export const moveOn = () => { visit += 1; };
export const whereabouts = () => ({ pageLoad, visit, sheet: sheet()?.id });

const isHere = (tap) => tap.page === location.pathname && screen();
// After a reload, only the open sheet says where a tap was made.
export const isFollowed = (tap) => isHere(tap) && (tap.pageLoad === pageLoad ? tap.visit === visit : tap.sheet === sheet()?.id);

// The player's own change is no reason to call their later ones stale.
function rebase(tap, page) {
  const old = new URLSearchParams(tap.fields).get(REVISION);
  const fresh = page.querySelector(`[name=${REVISION}]`)?.value;
  if (!old || !fresh) return;
  for (const later of waiting(tap.page)) {
    const field = later.fields?.find(([name, value]) => name === REVISION && value === old);
    if (field) field[1] = fresh;
    if (field) put(later);
  }
  for (const input of isHere(tap) ? screen().querySelectorAll(`[name=${REVISION}]`) : []) {
    if (input.value === old) input.value = fresh;
  }
}

function sayWhy(tap, why, page) {
  const again = page?.querySelector(".question [name=do]");
  const { page: path, label, seat } = tap;
  const deed = () => post(JSON.parse(again.value), { page: path, label, seat });
  sayLate(`${label || "A tap"} did not count. ${why}`, again && { label: again.textContent, deed });
}

function showInstant({ tap, page, query, why }) {
  const isPrompt = page && Date.now() - tap.made < PROMPT && !document.querySelector(".late");
  if (why && !isPrompt) sayWhy(tap, why, page);
  if (!page) return;
  showNotices(...(why && isPrompt ? page.querySelector("#notices").children : page.querySelectorAll(".toast.warning")));
  const isCurrent = query === location.search && Number(page.dataset.seq) >= Number(screen().dataset.seq);
  if (isCurrent) inBackground(() => show(page));
  else enqueue(() => reload().catch(() => {}));
}

function showFollowed({ tap, page, why }) {
  // The next answer would sweep a notice away unread.
  const isLast = !waiting().length;
  if (why && !isLast) sayWhy(tap, why, page);
  if (page) show(page);
  else if (isLast) warn(why);
}

function showLeftBehind({ tap, page, said, why }) {
  if (why) sayWhy(tap, why, page);
  else if (said && isHere(tap)) toast(said);
  if (isHere(tap) && page && !waiting().length) enqueue(reload);
}

document.addEventListener("outbox:answered", ({ detail: answer }) => {
  const { tap, page, why } = answer;
  if (!why) rebase(tap, page);
  if (!tap.query && isHere(tap)) showInstant(answer);
  else if (tap.query && isFollowed(tap)) showFollowed(answer);
  else showLeftBehind(answer);
});

document.addEventListener("outbox:changed", () => {
  const count = isStuck ? waiting().length : 0;
  const textContent = `No connection. ${count === 1 ? "1 tap is" : `${count} taps are`} waiting.`;
  const pill = document.getElementById("waiting");
  if (!count) pill?.remove();
  else if (pill?.textContent !== textContent) {
    Object.assign(pill ?? document.body.appendChild(make("p", { id: "waiting" })), { textContent }).setAttribute("role", "status");
  }
});
