// Ships from above, bow to the right, one cell high and `length` units long.

import { box, moved, oval, path } from "./shapes.js";

/** @param {number} length */
function hull(length) {
  const shoulder = length - Math.min(44, length * 0.45);
  return [
    path(
      "hull",
      `M4 13Q2 20 4 27Q6 33 18 33H${shoulder}Q${length - 14} 33 ${length - 2} 20Q${length - 14} 7 ${shoulder} 7H18Q6 7 4 13Z`,
    ),
    path(
      "deck",
      `M8 14Q6.5 20 8 26Q9 29.5 19 29.5H${shoulder}Q${length - 18} 29 ${length - 9} 20Q${length - 18} 11 ${shoulder} 10.5H19Q9 10.5 8 14Z`,
    ),
  ];
}

/**
 * @param {number} x
 * @param {1 | -1} facing
 */
function turret(x, facing, size = 1) {
  return moved(
    `translate(${x} 20) scale(${facing * size} ${size})`,
    path("barrel", "M3-2.2H16M3 2.2H16"),
    path("works", "M-4-6H3L6.5-3V3L3 6H-4Q-8 0-4-6Z"),
  );
}

/**
 * @param {number} x
 * @param {number} funnels
 */
function bridge(x, funnels) {
  const width = 16 + funnels * 10;
  const front = x + width / 2;
  return [
    box("works", x - width / 2, 13, width, 14, 4),
    box("works", front - 12, 10.5, 9, 19, 3),
    path("window", `M${front - 6} 14V26`),
    Array.from({ length: funnels }, (_, index) =>
      oval("funnel", front - 19 - index * 10, 20, 3.6, 3),
    ),
  ];
}

/** @param {number} length */
function destroyer(length) {
  return moved(
    "translate(0 3) scale(1 .85)",
    hull(length),
    bridge(length * 0.36, 1),
    turret(length * 0.66, 1, 0.8),
  );
}

/** @param {number} length */
function cruiser(length) {
  return [
    hull(length),
    turret(length * 0.22, -1, 0.9),
    bridge(length * 0.47, 2),
    turret(length * 0.72, 1, 0.9),
  ];
}

/** @param {number} length */
function battleship(length) {
  const guns = [
    turret(length * 0.18, -1, 1.15),
    turret(length * 0.78, 1, 1.05),
    turret(length * 0.63, 1, 1.15),
  ];
  return moved(
    "translate(0 -2) scale(1 1.1)",
    hull(length),
    bridge(length * 0.41, length > 120 ? 3 : 1),
    guns,
  );
}

/** @param {number} length */
function carrier(length) {
  /** @param {number} share */
  const jet = (share) =>
    moved(
      `translate(${length * share} 11.5)`,
      path("marking-fill", "M7 0L1-1.5L-2-5.5H-4L-3-1.5L-7-2.5V2.5L-3 1.5L-4 5.5H-2L1 1.5Z"),
    );
  return [
    path(
      "hull",
      `M3 10L20 8L28 3H${length - 52}L${length - 40} 9L${length - 3} 13V27L${length - 40} 31L${length - 50} 37H26L18 32L3 30Z`,
    ),
    path("runway", `M7 17H${length - 8}V25H7Z`),
    path("marking", `M11 21H${length - 11}`),
    box("works", length * 0.52, 27.5, length * 0.16, 7.5),
    (length > 120 ? [0.22, 0.32, 0.42, 0.62] : [0.42]).map(jet),
  ];
}

/** @param {number} length */
function submarine(length) {
  return [
    path("hull dark", `M5 10H12L17 20L12 30H5Z M${length - 30} 7h6l2 13l-2 13h-6Z`),
    path(
      "hull dark",
      `M3 20Q14 11 38 10.5H${length - 24}Q${length - 3} 11 ${length - 3} 20Q${length - 3} 29 ${length - 24} 29.5H38Q14 29 3 20Z`,
    ),
    path("seam", `M16 20H${length - 12}`),
    oval("works", length * 0.56, 20, 13, 5.5),
    oval("funnel", length * 0.56 + 4, 20, 2.2),
  ];
}

/** @type {[RegExp, (length: number) => import("../core/dom.js").Child][]} */
const BY_NAME = [
  [/carrier|^a$/i, carrier],
  [/sub|^s$/i, submarine],
  [/battle|war|^w$/i, battleship],
  [/cruiser/i, cruiser],
  [/destroyer|^d$/i, destroyer],
];

/**
 * A ship of the class that its name suggests, or else of one that suits its length.
 * @param {string} name
 * @param {number} length
 */
export function ship(name, length) {
  const named = BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
  return (named ?? (length <= 100 ? destroyer : length <= 120 ? cruiser : battleship))(length);
}
