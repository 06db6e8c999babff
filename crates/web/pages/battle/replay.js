// A finished battle, one salvo at a time, with both fleets in view.

import { h } from "../core/dom.js";
import { same } from "../core/words.js";
import { ShotLog } from "./log.js";
import { aboutGame, lastShots, playerName, verdict } from "./names.js";
import { Panel } from "./panel.js";

/**
 * @param {Rules} rules
 * @param {Waters} waters at the end
 * @param {number} count of the salvos fired at them so far
 * @returns {Waters}
 */
function watersAfter(rules, waters, count) {
  const craft = waters.craft.map((one) =>
    (one.sunk_in ?? count) < count ? one : { ...one, sunk_in: undefined },
  );
  const whole = craft.filter((one) => one.sunk_in === undefined);
  /** @param {Mark} mark */
  const early = (mark) =>
    mark.kind === "sunk" && whole.some(({ cells }) => cells.some((at) => same(at, mark.at)));
  return {
    craft,
    marks: waters.marks
      .filter(({ salvo = Infinity }) => salvo < count)
      .map((mark) => (early(mark) ? { ...mark, kind: "hit" } : mark)),
    afloat: rules.fleet.map((kind) => whole.filter(({ name }) => name === kind.name).length),
    salvos: waters.salvos.slice(0, count),
  };
}

/**
 * @param {Battle} battle
 * @returns {import("../replay.js").Film}
 */
export function battleFilm(battle) {
  const { rules } = battle;
  const names = battle.sides.map(({ name }) => playerName(name));
  const panels = ["First", "Second"].map((seat) => new Panel(`${seat} player's waters`, rules));
  const log = new ShotLog(rules, [panels[1].board, panels[0].board]);
  const steps = battle.sides.reduce((sum, { waters }) => sum + waters.salvos.length, 0);
  /** @param {number} step */
  const show = (step) => {
    const boards = battle.sides.map(({ waters }, seat) =>
      watersAfter(rules, waters, Math.floor((step + seat) / 2)),
    );
    /** @param {Waters} waters */
    const pointsLost = ({ craft }) =>
      craft.reduce(
        (sum, one) =>
          sum +
          (one.sunk_in === undefined
            ? 0
            : (rules.fleet.find(({ name }) => name === one.name)?.value ?? 0)),
        0,
      );
    const sides = battle.sides.map((side, seat) => ({
      ...side,
      waters: boards[seat],
      score: pointsLost(boards[1 - seat]),
    }));
    panels.forEach((panel, seat) => {
      const shooter = { name: names[1 - seat], score: sides[1 - seat].score };
      panel.show(`${names[seat]}’s fleet`, boards[seat], shooter, { follow: true });
    });
    log.show(names, [boards[1].salvos, boards[0].salvos]);
    const { headline, detail } = verdict(battle, null);
    return step === steps
      ? `${headline}. ${detail}`
      : (lastShots({ ...battle, sides }, null).at(-1) ?? "The fleets as they were placed.");
  };
  return {
    game: aboutGame(rules).title,
    title: names.join(" against "),
    unit: rules.shots > 1 ? "Salvo" : "Shot",
    steps,
    element: h(
      "div",
      { class: "combat even" },
      panels.map(({ element }) => element),
      log.element,
    ),
    show,
    topic: rules,
  };
}
