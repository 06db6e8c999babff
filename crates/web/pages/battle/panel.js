// A side's card: its name, its board and what is left of its fleet.

import { craftIcon } from "../art/craft.js";
import { fill, h, sync } from "../core/dom.js";
import { capital, plural } from "../core/words.js";
import { Board } from "./board.js";

export class Panel {
  #heading = h("h2");
  #score = h("span", { class: "tag" });
  #roster = h("ul", { class: "roster plain" });
  /** For the controls that belong right under the board. */
  tools = h("div", { class: "actions tools" });

  /**
   * @param {string} label
   * @param {Rules} rules
   */
  constructor(label, rules) {
    this.rules = rules;
    this.board = new Board(label, rules);
    const head = h("div", { class: "spread" }, this.#heading, this.#score);
    this.element = h(
      "section",
      { class: "card panel" },
      head,
      this.board.element,
      this.tools,
      this.#roster,
    );
  }

  /**
   * @param {string} title
   * @param {Waters} waters
   * @param {{ name: string, score: number }} shooter who fires at them
   * @param {{ aimed?: Point[], heat?: Heat | null, follow?: boolean }} extras
   */
  show(title, waters, shooter, { aimed, heat, follow } = {}) {
    const craft = waters.craft.map((one) => ({
      ...one,
      mood: one.sunk_in === undefined ? "" : "sunk",
    }));
    this.board.show({ craft, marks: waters.marks, salvos: waters.salvos, aimed, heat }, follow);
    fill(this.#heading, title);
    fill(this.#score, `${shooter.name}: ${plural(shooter.score, "point")}`);
    const { fleet } = this.rules;
    const lines = fleet.map((kind, index) => ({ index, state: condition(kind, index, waters) }));
    sync(this.#roster, lines, ({ index, state }) =>
      h(
        "li",
        { class: waters.afloat[index] ? null : "lost" },
        craftIcon(fleet[index]),
        h("b", {}, capital(fleet[index].title)),
        h("span", {}, state),
      ),
    );
  }
}

/**
 * @param {Kind} kind
 * @param {number} index
 * @param {Waters} waters
 */
function condition(kind, index, { afloat, salvos }) {
  const [left, size] = [afloat[index], kind.shapes[0].cells.length];
  const hits = salvos.reduce((sum, salvo) => sum + (salvo.hits?.[index] ?? 0), 0);
  if (left === 0) return "destroyed";
  if (kind.count > 1) return `${left} of ${kind.count} left`;
  return hits ? `${hits} of ${size} hit` : plural(size, "cell");
}
