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

function angry() {
  return [
    path("ink", "M-12-1.5L-21 2L-12 5.5Z"),
    wings(),
    body("bee"),
    path("ink-line", "M10-4Q9-9 11-12M14-3.5Q16-8 19-8"),
    oval("flushed", 10.5, 1.5, 6.6),
    oval("glass", 12.4, 0.8, 1.9),
    oval("ink", 12.9, 1, 1),
    path("ink", "M8.5-3.6L16-.6L15.5 .5L8-2.2Z"),
    path("glass", "M10 4.4H15.2L14.4 6.6H10.6Z"),
    oval("flushed", 4, 11, 3.6, 3),
    oval("flushed", 13, 11.5, 3.6, 3),
  ];
}

function sniper() {
  return [
    wings(),
    moved("translate(0 .3) scale(1 .85)", body("bee")),
    face("M11 4.8H14"),
    path("beret", "M3.5-2Q2-8.5 10-8Q17-7.5 16.5-3Z"),
    oval("glass", 12.6, 0.4, 2.8),
    path("ink-line", "M12.6-2.4V3.2M9.8 .4H15.4"),
    path("pot", "M-8 8.5L3 8V11.5L-8 14Z"),
    path("steel", "M2 8H21V10H2Z"),
  ];
}

/** A flame about 20 units tall, which stands on the origin. */
export function flame() {
  return [
    path("flame", "M0 0Q-8-1-6.5-9Q-5-6.5-4-8Q-4-15 1-20Q.5-14 4.5-10.5Q9.5-1.5 0 0Z"),
    path("flame-core", "M0-1Q-4-2-2.5-6L0-10.5Q5.5-2.5 0-1Z"),
  ];
}

function fire() {
  return [
    wings(),
    body("bee"),
    face("M10.5 4.2Q12.5 6 14.5 4"),
    path("pot", "M3 14L17 7L18 9L4 16Z"),
    moved("translate(18 8) scale(.8)", flame()),
    moved("translate(-13 4) rotate(-70) scale(.42)", flame()),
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

function queen() {
  return [
    hornet(),
    path("cape", "M8-3.5Q-2-7-7 6Q3 8.5 8 2Z"),
    path("bee", "M7.5-4L5.5-14L9.8-9.5L12.3-16L14.6-9.5L19-13.5L16.5-3.5Z"),
  ];
}

function fly() {
  return [
    path("route", "M-16 13Q-14-6 6-4"),
    moved("translate(9 -2) scale(.6)", wings(), body("bee"), face("")),
  ];
}

function push() {
  return [
    path("gust", "M-19-6H-8M-20 1H-6M-19 8H-8"),
    moved("translate(7 0) scale(-.7 .7)", hornet()),
  ];
}

const INSECTS = { busy, stingy, tanky, angry, sniper, fire, hornet, queen, fly, push };

/** @param {Species | Tool["name"]} species */
export function insect(species) {
  return s("g", { class: "insect" }, INSECTS[species]());
}

/** @param {Species | Tool["name"]} species */
export function insectIcon(species) {
  return picture("-21 -20 42 39", "insect-icon", insect(species));
}
