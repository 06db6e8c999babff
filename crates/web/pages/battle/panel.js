// A side's card: its name, its board and what is left of its fleet.

import { craftIcon } from "../art/craft.js";
import { fill, h, table } from "../core/dom.js";
import { capital, plural } from "../core/words.js";
import { Board } from "./board.js";
import { didDamage, salvoCells, salvoResult } from "./names.js";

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
   * @param {Side} side
   * @param {{ aimed?: Point[], heat?: Heat | null, follow?: boolean }} extras
   */
  show(title, { waters, score }, { aimed, heat, follow } = {}) {
    const craft = waters.craft.map((one) => ({
      ...one,
      mood: one.sunk_in === undefined ? "" : "sunk",
    }));
    this.board.show({ craft, marks: waters.marks, salvos: waters.salvos, aimed, heat }, follow);
    fill(this.#heading, title);
    fill(this.#score, `Scored ${plural(score, "point")}`);
    fill(
      this.#roster,
      this.rules.fleet.map((kind, index) => rosterLine(kind, index, waters)),
    );
  }
}

/**
 * @param {Kind} kind
 * @param {number} index
 * @param {Waters} waters
 */
function rosterLine(kind, index, { afloat, salvos }) {
  const [left, size] = [afloat[index], kind.shapes[0].cells.length];
  const hits = salvos.reduce((sum, salvo) => sum + (salvo.hits?.[index] ?? 0), 0);
  let state = hits ? `${hits} of ${size} hit` : plural(size, "cell");
  if (kind.count > 1) state = `${left} of ${kind.count} left`;
  if (left === 0) state = "destroyed";
  return h(
    "li",
    { class: left ? null : "lost" },
    craftIcon(kind),
    h("b", {}, capital(kind.title)),
    h("span", {}, state),
  );
}

/**
 * The shots so far, newest first, with a column for each shooter.
 * @param {Rules} rules
 * @param {{ name: string, salvos: Salvo[], board: Board }[]} shooters
 */
export function shotLog(rules, shooters) {
  const turns = Math.max(...shooters.map(({ salvos }) => salvos.length));
  if (!turns) return h("p", { class: "soft small" }, "No shots yet.");
  const rows = Array.from({ length: turns }, (_, back) => {
    const turn = turns - 1 - back;
    const cells = shooters.map(({ salvos, board }) => {
      const salvo = salvos[turn];
      if (!salvo) return h("td");
      const attributes = {
        class: didDamage(salvo) ? "damage" : null,
        onpointerenter: () => board.spotlight(turn),
        onpointerleave: () => board.spotlight(null),
      };
      return h(
        "td",
        attributes,
        h("b", {}, salvoCells(salvo)),
        " ",
        h("span", {}, salvoResult(rules, salvo)),
      );
    });
    return h("tr", {}, h("th", { scope: "row" }, turn + 1), cells);
  });
  const headings = [rules.shots > 1 ? "Salvo" : "Turn", ...shooters.map(({ name }) => name)];
  return table("Shots so far", headings, rows, rules.shots > 1 ? "log salvos" : "log");
}
