// The few shapes that all the artwork is made of. Their colours are classes in art.css.

import { s } from "../core/dom.js";

/**
 * @param {string} paint
 * @param {string} d
 */
export function path(paint, d) {
  return s("path", { class: paint, d });
}

/**
 * @param {string} paint
 * @param {[x: number, y: number, rx: number, ry?: number, tilt?: number]} measures
 */
export function oval(paint, ...[x, y, rx, ry = rx, tilt = 0]) {
  return s("ellipse", {
    class: paint,
    cx: x,
    cy: y,
    rx,
    ry,
    transform: tilt ? `rotate(${tilt} ${x} ${y})` : null,
  });
}

/**
 * @param {string} paint
 * @param {[x: number, y: number, width: number, height: number, rx?: number]} measures
 */
export function box(paint, ...[x, y, width, height, rx = 2]) {
  return s("rect", { class: paint, x, y, width, height, rx });
}

/**
 * @param {string} transform
 * @param {import("../core/dom.js").Child[]} parts
 */
export function moved(transform, ...parts) {
  return s("g", { transform }, parts);
}

/**
 * Text centred on a point.
 * @param {string} paint
 * @param {string | number} text
 */
export function lettering(paint, text, x = 0, y = 0) {
  return s("text", { class: `lettering ${paint}`, x, y, dy: "0.35em" }, text);
}

/**
 * The outline of a star about the origin.
 * @param {number} points
 * @param {number} outer
 * @param {number} inner
 */
export function starOutline(points, outer, inner) {
  const corners = Array.from({ length: points * 2 }, (_, index) => {
    const [angle, radius] = [(index * Math.PI) / points, index % 2 ? inner : outer];
    return `${(radius * Math.sin(angle)).toFixed(1)} ${(-radius * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${corners.join("L")}Z`;
}
