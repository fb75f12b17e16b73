// The line and the button under the map, which say what the hand is about to do.

import { aim } from "./orders.js";
import { byId, squadBy } from "./pieces.js";
import { make } from "../scripts/notices.js";

const nameOf = (id) => byId(`token-${id}`)?.dataset.name ?? squadBy(id)?.dataset.name;

export function showStatus(tool, to, measured) {
  const { attack, target, chance, isAimed } = aim();
  const isAttacking = Boolean(tool?.squad && !to && attack && target);
  let [text, isBad] = [tool && (!tool.squad || tool.details) ? tool.name : "", false];
  if (to && tool.measure) [text, isBad] = [measured ? `${tool.name}: ${measured.text}` : tool.name, measured?.isOver];
  else if (isAttacking && isAimed) [text, isBad] = [`${nameOf(target)}: ${chance?.text ?? "too far to weigh up"}`, !chance?.can_harm];
  const status = byId("map-status");
  if (status.textContent !== text) status.textContent = text;
  status.classList.toggle("bad", Boolean(isBad));
  const href = isAttacking ? `?attack=${attack.source}&target=${target}` : !to && tool?.details;
  Object.assign(byId("map-details"), { hidden: !href, textContent: isAttacking ? "Odds" : "Details" }).setAttribute("href", href || "?");
}

function offer(tool, to) {
  if (to && tool.verb) return { verb: tool.verb(to), order: tool.order?.(to) ?? { at: to } };
  const { attack, target, chance, isOpen, isAimed } = aim();
  if (!tool?.squad || !(isOpen || isAimed) || !attack) return {};
  if (!chance?.can_harm) return { verb: "Fire", note: target ? "No harm to do" : "No target" };
  const order = { type: "attack", weapons: attack.weapons, target };
  return { verb: `Fire at ${byId(`marker-${target}`)?.querySelector(".name").textContent ?? nameOf(target)}`, note: chance.text, order };
}

// Its value is what the guard against double taps knows it by.
export function showButton(tool, to, isDragging) {
  const { verb, note, order } = offer(tool, to);
  const button = byId("map-confirm");
  Object.assign(button, { hidden: !verb, disabled: !order || isDragging, value: JSON.stringify(order ?? {}) });
  if (button.textContent !== `${verb ?? ""}${note ? ` ${note}` : ""}`) {
    button.replaceChildren(make("span", { textContent: verb ?? "" }), ...(note ? [" ", make("small", { textContent: note })] : []));
  }
  byId("map-cancel").hidden = !(to || tool?.isAiming);
}
