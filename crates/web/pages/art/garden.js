// The ground of a hive level.

import { picture } from "../core/dom.js";
import { CELL, centre } from "../core/grid.js";
import { box, moved, oval, path, starOutline } from "./shapes.js";

function skep() {
  return [
    path("straw", "M-15 14Q-18-2-9-11Q-5-16 0-16Q5-16 9-11Q18-2 15 14Z"),
    path(
      "straw-line",
      "M-8.5-10.5Q0-8 8.5-10.5M-13-4.5Q0-1 13-4.5M-15.2 2Q0 5.5 15.2 2M-15.5 8.5Q0 11.5 15.5 8.5",
    ),
    path("ink", "M-4 14V10Q0 4 4 10V14Z"),
  ];
}

function nest() {
  return [
    path("paper-nest", "M0-16Q15-15 15.5-2Q14 11 0 17Q-14 11-15.5-2Q-15-15 0-16Z"),
    path("paper-line", "M-11-9Q-4-5 3-9T12-8M-14.5-2Q-7 2 0-2T15-1M-12 6Q-8 8-6 6M6 6Q9 8 12 5"),
    oval("ink", 0, 8, 3.6, 4.2),
  ];
}

function meadow() {
  /** @param {string} paint */
  const flower = (paint) => [
    [0, 72, 144, 216, 288].map((angle) => moved(`rotate(${angle})`, oval(paint, 0, -3, 2, 2.5))),
    oval("pollen", 0, 0, 1.7),
  ];
  return [
    box("meadow", -18, -18, 36, 36, 11),
    moved("translate(-8 -7)", flower("petal")),
    moved("translate(9 -3) scale(.85)", flower("petal pink")),
    moved("translate(-2 9) scale(.95)", flower("petal")),
  ];
}

function perch() {
  return path("perch", "M0-16L14-8V8L0 16L-14 8V-8Z");
}

/** @type {Record<Ground, () => import("../core/dom.js").Child>} */
const GROUNDS = {
  hive: skep,
  hive_perch: () => [moved("scale(1.25)", perch()), moved("translate(0 -1) scale(.78)", skep())],
  nest,
  path: () => null,
  perch,
  meadow,
};

/** @param {Spot} spot as a transform to its centre */
export function onSpot({ x, y }) {
  return centre([x, y]);
}

/** @param {Spot} spot as the coordinates of its centre, for a path */
export function through({ x, y }) {
  return `${(x + 0.5) * CELL} ${(y + 0.5) * CELL}`;
}

/**
 * @param {Spot} from
 * @param {Spot} to
 * @returns {string} a transform to the point between two tiles, facing the second
 */
export function between(from, to) {
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return `${centre([(from.x + to.x) / 2, (from.y + to.y) / 2])} rotate(${angle})`;
}

/**
 * @param {{ width: number, height: number, tiles: Plot[] }} map
 * @param {string} loose the outline of more trail, which leads no known way
 */
export function garden({ width, height, tiles }, loose = "") {
  const used = new Set(tiles.map(({ at }) => at.y * width + at.x));
  let [checks, tufts] = ["", ""];
  for (let cell = 0; cell < width * height; cell++) {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    if ((x + y) % 2) checks += `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h-${CELL}z`;
    if (!used.has(cell) && (x * 3 + y * y * 5 + x * y) % 4 === 1) {
      tufts += `M${x * CELL + 13 + (cell % 3) * 6} ${y * CELL + 19 + (cell % 2) * 9}l-3-5m5 5v-7m2 7l3-5`;
    }
  }
  const steps = tiles.flatMap(({ at, toward_hive: next }) => (next ? [[at, next]] : []));
  const trail = steps.map(([from, to]) => `M${through(from)}L${through(to)}`).join("") + loose;
  return [
    // The lawn runs on past the map, to fill a frame of any shape.
    box("grass", -20 * CELL, -20 * CELL, (width + 40) * CELL, (height + 40) * CELL, 0),
    path("grass-check", checks),
    path("tufts", tufts),
    path("trail-edge", trail),
    path("trail", trail),
    steps.map(([from, to]) =>
      moved(between(from, to), path("trail-arrow", "M-1.5-3L1.5 0L-1.5 3")),
    ),
    tiles.map(({ at, ground }) => moved(onSpot(at), GROUNDS[ground]())),
  ];
}

/** @param {number} earned of three */
export function starRow(earned) {
  const stars = [0, 1, 2].map((index) =>
    moved(
      `translate(${index * 22} 0)`,
      path(index < earned ? "star" : "star empty", starOutline(5, 10, 4.6)),
    ),
  );
  return picture("-11 -11 66 21", "stars", stars);
}
