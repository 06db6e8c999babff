// The figures and lists beside a hive map.

import { insectIcon } from "../art/insects.js";
import { h, table } from "../core/dom.js";

/** @param {HiveView} view */
export function gauges({ turn, last_turn: last, food, income, spent, par, turns_held: held }) {
  /**
   * @param {string} name
   * @param {number} value
   * @param {string | false | null} aside
   */
  const gauge = (name, value, aside) =>
    h(
      "div",
      {},
      h("dt", { class: "eyebrow" }, name),
      h("dd", {}, h("b", {}, value), " ", h("span", {}, aside)),
    );
  return h(
    "dl",
    { class: "gauges" },
    gauge("Turn", turn, last !== null && `of ${last}`),
    gauge("Food", food, income > 0 && `+${income} a turn`),
    held === null ? gauge("Spent", spent, null) : gauge("Turns held", held, null),
    par && gauge("Par", par.food, `food, turn ${par.turn}`),
  );
}

/** @param {HiveView} view every hornet: those on the map in the order of their swarms, then those to come */
export function hornetList({ tiles, coming, lanes, turn }) {
  /**
   * @param {string} kind
   * @param {{ number: number, attack: number, queen: boolean }} hornet
   * @param {string} place
   * @param {string | number} health
   */
  const row = (kind, { number, attack, queen }, place, health) =>
    h(
      "tr",
      { class: kind },
      h(
        "th",
        { scope: "row" },
        insectIcon(queen ? "queen" : "hornet"),
        number,
        queen && h("span", { class: "unseen" }, ", the queen"),
      ),
      [place, health, attack].map((text) => h("td", {}, text)),
    );
  const rows = [
    ...tiles.flatMap(({ label, hornets }) =>
      hornets.map((hornet, place) =>
        row(
          "present",
          hornet,
          hornets.length > 1 ? `${label}, no. ${place + 1}` : label,
          `${hornet.health}/${hornet.full_health}`,
        ),
      ),
    ),
    ...coming.map((hornet) =>
      row(
        "due",
        hornet,
        `${hornet.turn === turn + 1 ? "next turn" : `turn ${hornet.turn}`}${lanes > 1 ? `, lane ${hornet.lane}` : ""}`,
        hornet.health,
      ),
    ),
  ];
  return rows.length
    ? table("Hornets", ["Hornet", "Where, or when", "Health", "Attack"], rows, "hornets")
    : h("p", { class: "soft" }, "No hornets are left.");
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
export function story(title, lines) {
  return [h("h2", { class: "eyebrow" }, title), h("p", { class: "small" }, lines.join(" "))];
}
