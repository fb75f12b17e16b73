import { draw, middle, onBoard } from "./viewport.js";

// A tool that paints from one corner to the other. With no `corner`, it is a cursor to pick one.
export function rectangle(paint, corner) {
  const from = corner && onBoard(corner);
  const span = (a, b) => Array.from({ length: Math.abs(a - b) + 1 }, (_, step) => Math.min(a, b) + step);
  const sides = (to) => [span((from ?? to).x, to.x), span((from ?? to).y, to.y)];
  return {
    from: from ?? middle(),
    name: from ? "Pick the opposite corner" : "Drag a rectangle, or tap a square",
    isCursor: !from,
    isAiming: true,
    verb: from && "Paint",
    snap: onBoard,
    shapes(to = from) {
      if (!to) return [];
      const [xs, ys] = sides(to);
      return [draw("rect", { class: "ghost", x: xs[0], y: ys[0], width: xs.length, height: ys.length })];
    },
    finish(to) {
      const [xs, ys] = sides(to);
      return paint(xs.flatMap((x) => ys.map((y) => [x, y])));
    },
  };
}
