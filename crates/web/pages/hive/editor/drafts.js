// The level in the editor, and its earlier states, which this browser keeps.

import { recall, remember } from "../../core/memory.js";

const STATES_KEPT = 50;

/** @type {Sketch} */
export const FIRST_SKETCH = {
  version: 2,
  name: "My level",
  food: 4,
  income: 0,
  turns: 20,
  map: "........\nho#o....\n...#o##N\n........\n",
  hornets: [
    { turn: 1, health: 8, attack: 5 },
    { turn: 3, health: 12, attack: 5 },
  ],
  stingy: { attack: 2, stock: 2 },
  angry: { attack: 3 },
};

export class Drafts {
  /** @type {Sketch[]} the present one last */
  #states = recall("hive-editor", [FIRST_SKETCH]);
  /** @type {Sketch[]} */
  #undone = [];
  /** @type {unknown} */
  #lastCause;

  get sketch() {
    return this.#states[this.#states.length - 1];
  }

  get canUndo() {
    return this.#states.length > 1;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /**
   * @param {Sketch} sketch
   * @param {unknown} cause changes with the same one, such as a stroke or a field, are undone together
   */
  put(sketch, cause = {}) {
    if (JSON.stringify(sketch) === JSON.stringify(this.sketch)) return;
    if (cause === this.#lastCause) this.#states.pop();
    [this.#undone, this.#lastCause] = [[], cause];
    this.#keep([...this.#states, sketch]);
  }

  /** @param {Sketch} sketch a level from elsewhere. Undo brings back what it replaces. */
  open(sketch) {
    this.put({ ...sketch, version: 2, par: undefined });
  }

  undo() {
    if (!this.canUndo) return;
    [this.#undone, this.#lastCause] = [[...this.#undone, this.sketch], undefined];
    this.#keep(this.#states.slice(0, -1));
  }

  redo() {
    this.#keep([...this.#states, ...this.#undone.splice(-1)]);
  }

  /** @param {Sketch[]} states */
  #keep(states) {
    this.#states = states.slice(-STATES_KEPT);
    remember("hive-editor", this.#states);
  }
}
