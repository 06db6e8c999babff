// A board of labelled cells over a picture, worked by pointer or by arrow keys.

import { h, picture, set } from "./dom.js";
import { ARROWS } from "./keys.js";
import { columnLabel } from "./words.js";

/** The side of a cell in the units of every picture. */
export const CELL = 40;

export class Grid {
  /** @type {Point} */
  cursor = [0, 0];
  /** @type {(at: Point) => unknown} A cell was clicked, or chosen with Enter or Space. */
  onAct = () => {};
  /** @type {(at: Point) => unknown} The arrow keys or the pointer reached a cell. */
  onVisit = () => {};

  /**
   * @param {string} label
   * @param {number} width
   * @param {number} height
   */
  constructor(label, width, height) {
    this.width = width;
    this.height = height;
    this.art = picture(`0 0 ${width * CELL} ${height * CELL}`, "grid-art");
    this.cells = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => this.#cell([x, y])),
    );
    this.surface = h(
      "div",
      { class: "grid-cells", role: "grid", "aria-label": label },
      this.cells.map((row) => h("div", { role: "row" }, row)),
    );
    this.surface.addEventListener("keydown", (event) => this.#press(event));
    this.element = h(
      "div",
      { class: "grid", "--columns": width, "--rows": height },
      h(
        "div",
        { class: "grid-columns", "aria-hidden": true },
        this.cells[0].map((_, x) => h("span", {}, columnLabel(x))),
      ),
      h(
        "div",
        { class: "grid-rows", "aria-hidden": true },
        this.cells.map((_, y) => h("span", {}, y + 1)),
      ),
      h("div", { class: "grid-field" }, this.art, this.surface),
    );
    this.moveTo(this.cursor);
  }

  /** @param {Point} at */
  #cell(at) {
    const onclick = () => {
      this.moveTo(at);
      this.onAct(at);
    };
    return h("div", {
      role: "gridcell",
      tabindex: -1,
      onclick,
      onpointerenter: () => this.onVisit(at),
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = ARROWS[event.key];
    if (step) {
      this.moveTo([this.cursor[0] + step[0], this.cursor[1] + step[1]]);
      this.#current().focus();
      this.onVisit(this.cursor);
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) this.onAct(this.cursor);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {Point} at is brought on to the board if it is off it */
  moveTo([x, y]) {
    this.#current().tabIndex = -1;
    this.cursor = [
      Math.max(0, Math.min(x, this.width - 1)),
      Math.max(0, Math.min(y, this.height - 1)),
    ];
    this.#current().tabIndex = 0;
  }

  #current() {
    return this.cells[this.cursor[1]][this.cursor[0]];
  }

  focus() {
    this.#current().focus({ preventScroll: true });
  }

  /** @param {(at: Point) => { label: string, state?: string }} describe */
  label(describe) {
    this.cells.forEach((row, y) =>
      row.forEach((cell, x) => {
        const { label, state } = describe([x, y]);
        set(cell, { "aria-label": label, "data-state": state });
      }),
    );
  }

  /**
   * @param {PointerEvent} event
   * @returns {Point | null} the cell under the pointer
   */
  under(event) {
    const box = this.surface.getBoundingClientRect();
    const x = Math.floor(((event.clientX - box.left) / box.width) * this.width);
    const y = Math.floor(((event.clientY - box.top) / box.height) * this.height);
    return this.cells[y]?.[x] ? [x, y] : null;
  }
}

/** @param {Point} at as a transform to the cell's centre */
export function centre([x, y]) {
  return `translate(${(x + 0.5) * CELL} ${(y + 0.5) * CELL})`;
}
