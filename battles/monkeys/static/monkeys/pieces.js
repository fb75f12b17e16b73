// Finding what is on the Monkeys With Guns map.

export const byId = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const squareOf = ({ dataset }) => ({ x: Number(dataset.x), y: Number(dataset.y) });
export const centerOf = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });
export const squadOf = (piece) => piece.closest(".squad");
export const squadBy = (id) => document.querySelector(`.squad[data-squad="${id}"]`);
export const isSame = (a, b) => a?.x === b?.x && a?.y === b?.y;

// Where a primate, a vehicle or a squad stands, or fell.
export function whereIs(id) {
  const piece = byId(`marker-${id}`) ?? byId(`token-${id}`) ?? byId(`fallen-${id}`) ?? squadBy(id)?.querySelector("[data-x]");
  return piece ? squareOf(piece) : null;
}

// As the rules count it: every second diagonal step is double.
export function distance(a, b) {
  const [across, down] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
  return Math.max(across, down) + Math.floor(Math.min(across, down) / 2);
}

// A morph resets what scripts have set, so they set it again before the page is drawn.
export function afterEachChange(job) {
  for (const type of ["screen:changed", "htmx:afterSwap"]) document.addEventListener(type, job);
  job();
}
