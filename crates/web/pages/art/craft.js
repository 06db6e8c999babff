// The picture of any craft, fitted to its cells.

import { picture, s } from "../core/dom.js";
import { CELL, centre } from "../core/grid.js";
import { AIRCRAFT } from "./aircraft.js";
import { lettering, moved, oval, path } from "./shapes.js";
import { ship } from "./ships.js";

/** @param {Point[]} cells */
export function bounds(cells) {
  const [xs, ys] = [cells.map(([x]) => x), cells.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left + 1, height: Math.max(...ys) - top + 1 };
}

/** @param {Point[]} cells as a text that is the same wherever they lie */
function footprint(cells) {
  const { left, top } = bounds(cells);
  return cells
    .map(([x, y]) => `${x - left},${y - top}`)
    .sort()
    .join(" ");
}

/** @param {Point[]} cells */
function aircraft(cells) {
  for (const { outline, draw } of AIRCRAFT) {
    let turned = outline.flatMap((row, y) =>
      [...row].flatMap((mark, x) => (mark === "#" ? [[x, y]] : [])),
    );
    for (const angle of [0, 90, 180, 270]) {
      if (footprint(turned) === footprint(cells)) {
        return moved(`rotate(${angle}) translate(0 ${(-outline.length * CELL) / 2})`, draw());
      }
      turned = turned.map(([x, y]) => [-y, x]);
    }
  }
  return null;
}

/** @param {Point[]} cells of a shape of a user's own, drawn as linked platforms */
function platforms(cells) {
  const links = cells.flatMap(([x, y]) =>
    cells
      .filter(([otherX, otherY]) => Math.abs(otherX - x) + Math.abs(otherY - y) <= 1)
      .map(
        ([otherX, otherY]) =>
          `M${(x + 0.5) * CELL} ${(y + 0.5) * CELL}L${(otherX + 0.5) * CELL} ${(otherY + 0.5) * CELL}`,
      ),
  );
  const domes = cells.map((at) =>
    moved(centre(at), oval("works", 0, 0, 7), oval("funnel", 0, 0, 2.5)),
  );
  return [path("platform-edge", links.join("")), path("platform", links.join("")), domes];
}

/** @param {Drawn} craft drawn about the middle of its cells */
function figure({ name, orientation, cells }) {
  const { width, height } = bounds(cells);
  if (cells.length === 1) {
    const initial = lettering("initial", [...name][0], -12, -12);
    return [moved("rotate(-45) scale(.5 .56) translate(-48 -20)", ship(name, 96)), initial];
  }
  if (Math.max(width, height) !== cells.length || Math.min(width, height) !== 1)
    return aircraft(cells);
  const angle =
    height === 1 ? (orientation === "WEST" ? 180 : 0) : orientation === "SOUTH" ? 90 : 270;
  return moved(
    `rotate(${angle}) translate(${(-cells.length * CELL) / 2} ${-CELL / 2})`,
    ship(name, cells.length * CELL),
  );
}

/**
 * @param {Drawn} craft
 * @param {string} mood a class, such as `sunk`
 */
export function craftArt(craft, mood = "") {
  const { left, top, width, height } = bounds(craft.cells);
  const shape = figure(craft);
  const middle = centre([left + (width - 1) / 2, top + (height - 1) / 2]);
  const ground = craft.cells
    .map(([x, y]) => `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h-${CELL}z`)
    .join("");
  return s(
    "g",
    { class: `craft ${mood}` },
    path("berth", ground),
    shape ? moved(middle, shape) : platforms(craft.cells),
  );
}

/** @param {Kind} kind as a small picture, lying flat */
export function craftIcon({ name, shapes }) {
  const flattest = shapes.reduce((best, shape) =>
    bounds(shape.cells).height < bounds(best.cells).height ? shape : best,
  );
  const { left, top, width, height } = bounds(flattest.cells);
  const viewBox = [left, top, width, height].map((measure) => measure * CELL).join(" ");
  const icon = picture(viewBox, "craft-icon", craftArt({ name, ...flattest }));
  icon.style.setProperty(
    "--length",
    String(flattest.cells.length === 1 ? 1.7 : Math.min(width, (1.9 * width) / height, 6)),
  );
  return icon;
}
