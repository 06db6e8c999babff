// Bees and hornets from the side, facing right, about 36 units across and centred on the origin.

import { picture, s } from "../core/dom.js";
import { moved, oval, path } from "./shapes.js";

function wings() {
  return [oval("wing", -6, -10, 4.2, 7.5, -32), oval("wing", 0, -11, 4.2, 7.5, 12)];
}

/** @param {string} expression the path of a mouth or a brow */
function face(expression) {
  return [
    path("ink-line", "M10-4Q10-10 13-11M13-3Q15-7 17.5-7"),
    oval("bee", 10.5, 1.5, 6.3),
    oval("ink", 12.3, 0.4, 1.3, 1.6),
    path("ink-line", expression),
  ];
}

/** @param {string} paint */
function body(paint) {
  return [
    oval(paint, -3, 2, 11, 8.2),
    path(
      "ink",
      "M-9.5-4.5Q-12 2-9.5 8.5L-6 10Q-8.5 2-6-6ZM-2-6.2Q-4.5 2-2 10.2L1.7 9.4Q-.8 2 1.7-5.4Z",
    ),
  ];
}

function busy() {
  const pot = [
    path("pot", "M-4.5 0H4.5Q7 8 3 9H-3Q-7 8-4.5 0Z"),
    path("honey", "M-5-1H5V2Q3 2 2.5 4.5Q1 5.5 .5 2.5H-5Z"),
  ];
  return [wings(), body("bee"), face("M10.5 4.2Q12.5 6 14.5 4"), moved("translate(4 8)", pot)];
}

function stingy() {
  const lance = [
    path("steel", "M-6 9.7L4 8.2L21 10.5L4 12.8L-6 11.3Z"),
    oval("plume", 3, 10.5, 1.6, 3.8),
  ];
  return [
    path("ink", "M-12-.5L-20 2L-12 4.5Z"),
    wings(),
    moved("translate(0 .3) scale(1 .85)", body("bee")),
    face("M11 4.8H14"),
    path("plume", "M4.5-1.5L1-5L0-1ZM4.6-2.6L15.2-3L16.4-.9L4.2 0Z"),
    lance,
  ];
}

function tanky() {
  return [
    wings(),
    moved("scale(1.1 1.2)", body("bee")),
    path("steel", "M-15.5 1Q-14-8.5-3-8.5Q5-8.5 8-2L6 1Z"),
    path("ink-line", "M-8-7V1M-1-8V1"),
    face("M11 4.8H14"),
    path("steel", "M3.5-.5Q4-6.5 10.5-6.5Q16.5-6.5 17.5-1.5Z"),
    path("shield", "M-4 3L2 1.5L8 3Q8.5 12 2 15.5Q-4.5 12-4 3Z"),
    path("shield-mark", "M2 5V11.5M-.8 7.5H4.8"),
  ];
}

function hornet() {
  return [
    oval("wing smoky", -7, -9, 3, 10, -52),
    oval("wing smoky", -2, -10.5, 3, 9, -22),
    path("ink-line", "M2 3L0 9L2 12M5 3L6 8L9 11M12-5Q13-12 18-12"),
    path("ink", "M-14 8L-19 15L-11.5 10Z"),
    path("hornet", "M-1 0Q-5-4.5-11-1Q-16.5 3-14.5 10.5Q-5 12-1 3Z"),
    path("ink", "M-7.5-2.4L-2.5 5.5L-4.5 7.6L-10.3-1.3ZM-13.2 1L-7.5 9.5L-10.3 10.4L-14.7 4Z"),
    oval("hornet-chest", 3.5, 0, 5.5, 4.6),
    path("hornet", "M8-4Q14-7 17-1Q17.5 4 14 6.5Q8 4 8-4Z"),
    path("ink", "M10.8-2.8L16-.3Q13 3 10.8-2.8Z"),
  ];
}

const INSECTS = { busy, stingy, tanky, hornet };

/** @param {Species} species */
export function insect(species) {
  return s("g", { class: "insect" }, INSECTS[species]());
}

/** @param {Species} species */
export function insectIcon(species) {
  return picture("-21 -20 42 39", "insect-icon", insect(species));
}
