// Aircraft from above, nose up. Each is drawn for any craft whose cells have its outline.

import { box, moved, oval, path } from "./shapes.js";

/** @param {() => import("../core/dom.js").Child} half the right half, about x = 0 */
function mirrored(half) {
  return [half(), moved("scale(-1 1)", half())];
}

/**
 * @param {number} x
 * @param {number} y
 */
function roundel(x, y) {
  return [oval("marking-fill", x, y, 5.5), oval("insignia", x, y, 2.8)];
}

function fighter() {
  return [
    mirrored(() => [
      path("barrel", "M50 52V72"),
      path("hull", "M6 36L56 66V78L6 82Z M5 122L20 144V153L4 149Z"),
      roundel(32, 67),
    ]),
    path("hull light", "M0 3Q9 22 10 50V104Q8 132 5 155H-5Q-8 132-10 104V50Q-9 22 0 3Z"),
    oval("glass", 0, 38, 4.5, 13),
    path("seam", "M0 60V104"),
    path("works", "M0 116L2 148H-2Z"),
  ];
}

function bomber() {
  /** @param {number} x */
  const engine = (x) => [
    box("works", x - 5, 36 + x / 8, 10, 28, 5),
    path("barrel", `M${x - 9} ${37 + x / 8}h18`),
  ];
  return [
    mirrored(() => [
      path("hull", "M8 43L88 54Q97 57 97 68V108Q90 120 80 112L66 80H8Z M4 130L20 142V154H4Z"),
      engine(32),
      engine(56),
      roundel(84, 88),
    ]),
    path("hull light", "M0 3Q13 6 13 34V96Q11 130 5 157H-5Q-11 130-13 96V34Q-13 6 0 3Z"),
    path("glass", "M-7 20Q0 4 7 20Q0 16-7 20Z"),
    oval("glass", 0, 62, 5),
    path("works", "M0 120L2.5 152H-2.5Z"),
  ];
}

function transport() {
  return [
    mirrored(() => [
      box("works", 32, 80, 12, 26, 5),
      box("works", 60, 103, 11, 24, 5),
      path("hull", "M10 76L96 140V156L46 121L10 114Z M5 166L20 184V196L4 191Z"),
      roundel(76, 134),
    ]),
    path("hull light", "M0 3Q16 8 16 44V138Q14 172 4 197H-4Q-14 172-16 138V44Q-16 8 0 3Z"),
    path("glass", "M-10 28Q0 12 10 28L8 31Q0 24-8 31Z"),
    path("seam", "M-8 46V136M8 46V136"),
    path("works", "M0 152L3 192H-3Z"),
  ];
}

export const AIRCRAFT = [
  { outline: [".#.", "###", ".#.", ".#."], draw: fighter },
  { outline: ["..#..", "#####", "#.#.#", "..#.."], draw: bomber },
  { outline: ["..#..", "..#..", ".###.", "#.#.#", "..#.."], draw: transport },
];
