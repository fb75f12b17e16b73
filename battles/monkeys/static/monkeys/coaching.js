// Points at whatever the guided battle's coach asks for next.

import { aim } from "./orders.js";
import { all, byId } from "./pieces.js";
import { draw } from "../scripts/viewport.js";

export const coached = () => document.querySelector("#coach > *")?.dataset ?? {};

export function showCoaching(tool, to) {
  const { square, target, control } = coached();
  const button = control && document.querySelector(`.panel.chosen [data-control=${control}], .dock [data-control=${control}]`);
  const isPressed = button && (button.getAttribute("aria-pressed") === "true" || button.hidden || (control === "smoke" && tool?.isAiming));
  let wanted = button && !isPressed ? button : null;
  if (!wanted && square && !to) {
    const [x, y] = square.split(",").map((axis) => Number(axis) + (tool?.isOnCorners ? 0 : 0.5));
    byId("overlay").append(draw("circle", { class: "coached", cx: x, cy: y, r: 1 }));
  } else if (!wanted && (square || target)) {
    wanted = target && (to || aim().target !== target) ? byId(`marker-${target}`) : byId("map-confirm");
  }
  for (const old of all(".coached:not(circle)")) if (old !== wanted) old.classList.remove("coached");
  if (wanted?.matches(".choices :not(.coached)")) wanted.scrollIntoView({ block: "nearest", inline: "nearest" });
  wanted?.classList.add("coached");
}
