// What a client would write. Each @ts-expect-error fails if a type has decayed to `any`.
import type { components, operations } from "./api";

type Schemas = components["schemas"];
type Command = operations["give_command"]["requestBody"]["content"]["application/json"];
type Battle = operations["get_battle"]["responses"][200]["content"]["application/json"];

export const commands: Command[] = [
  { type: "start_turn" },
  { type: "attack", weapons: ["a1s2p1w1"], target: "b1s3", dice: { effect: [4, null] } },
  { type: "move_hero", hero: "h1", to: [4, 4] },
  // @ts-expect-error: an attack needs a target
  { type: "attack", weapons: [] },
  // @ts-expect-error: a square is two numbers
  { type: "move_hero", hero: "h1", to: [4, 4, 4] },
  // @ts-expect-error: there is no such command
  { type: "surrender" },
];

export function standing({ state }: Battle): number {
  if ("heroes" in state) return state.heroes.length;
  const primates = state.platoons.flatMap((p) => p.squads).flatMap((s) => s.primates);
  return primates.filter((primate) => primate.status === "ok").length;
}

export const winners = (line: Schemas["HappeningAnswer"]): string[] =>
  line.facts.outcome?.winners ?? [];
