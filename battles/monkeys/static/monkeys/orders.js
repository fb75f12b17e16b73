// Which squad is acting, with which weapons, and at whom. The page has the odds for them all.

import { all, byId } from "./pieces.js";

let chosen = {};
let lastArmed = null;
let actionsBefore = {};

const panel = (squad = chosen.squad) => byId(`panel-${squad}`);
const attacks = () => (panel() ? all("[data-attack]", panel()).map(({ dataset }) => JSON.parse(dataset.attack)) : []);
const harmable = (attack) => Object.keys(attack?.targets ?? {}).filter((id) => attack.targets[id].can_harm);

export const acting = () => (panel() ? chosen.squad : undefined);
export const mayAct = (squad) => Boolean(squad && panel(squad));

// With its best attack, if it has one that is worth making.
export function pickSquad(squad) {
  const [source, target] = byId(`panel-${squad}`)?.dataset.best?.split(" ") ?? [];
  chosen = { squad, source, target };
}

export function pickAttack(source) {
  const targets = harmable(attacks().find((attack) => attack.source === source));
  const keeps = chosen.isAimed && targets.includes(chosen.target);
  chosen = { squad: chosen.squad, source, isArmed: true, isAimed: keeps, target: keeps ? chosen.target : targets[0] };
}

// Unless the player has picked the weapons too, it takes any that can hurt the target.
export function pickTarget(target) {
  const able = attacks().filter((attack) => attack.targets[target]?.can_harm).map(({ source }) => source);
  const source = chosen.isArmed || able.includes(chosen.source) ? chosen.source : able[0] ?? chosen.source;
  chosen = { ...chosen, source, target, isAimed: true };
}

export function pickNextTarget() {
  const targets = Object.keys(aim().attack?.targets ?? {});
  if (targets.length) pickTarget(targets[(targets.indexOf(chosen.target) + 1) % targets.length]);
}

// After an order, the same squad goes on until it is done, and then the next one that isn't.
// One that an undo has given an action back comes first.
export function moveOn() {
  const panels = all(".panel");
  const undone = panels.find(({ id, dataset }) => Number(dataset.actions) > actionsBefore[id]);
  actionsBefore = Object.fromEntries(panels.map(({ id, dataset }) => [id, Number(dataset.actions)]));
  const at = Math.max(panels.indexOf(undone ?? panel()), 0);
  pickSquad([...panels.slice(at), ...panels.slice(0, at)].find((each) => !each.hasAttribute("data-done"))?.dataset.squad);
}

// `chance` is what the attack would do to the target. With `isAimed`, the player picked that.
export function aim() {
  const attack = attacks().find(({ source }) => source === chosen.source) ?? attacks()[0];
  const { target, isAimed } = chosen;
  const isOpen = panel() && !panel().hasAttribute("data-done");
  return { attack, target, isAimed, isOpen, chance: attack?.targets[target] };
}

// `figures` are by target, and stand in for the attack's own while a move is being weighed.
// With `isAside`, the hand holds some other piece, so the squad's orders would be taken for that one's.
export function showOrders(figures, isAside) {
  const { attack, target, isOpen } = aim();
  for (const each of all(".panel")) each.classList.toggle("chosen", each === panel() && !isAside);
  for (const button of all("[data-attack]")) button.setAttribute("aria-pressed", button.id === `attack-${attack?.source}`);
  const armed = byId(`attack-${attack?.source}`);
  if (armed && armed !== lastArmed) armed.closest(".choices").scrollLeft = armed.offsetLeft + armed.offsetWidth - armed.closest(".choices").clientWidth;
  lastArmed = armed;
  for (const odds of all(".odds")) {
    const id = odds.id.replace("odds-", "");
    odds.textContent = (figures ? figures[id] : isOpen && attack?.targets[id]?.figure) || "";
    odds.parentElement.classList.toggle("targeted", !figures && id === target && Boolean(attack));
  }
}
