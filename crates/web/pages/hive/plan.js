// The whole game as a table: a row for each turn, played or to come, and a column for each hornet.

import { h, table } from "../core/dom.js";

/** @param {Sighting | null} seen */
function sighting(seen) {
  if (!seen) return h("td");
  const health = seen.health
    ? h("b", {}, seen.health)
    : h("b", { class: "good", role: "img", "aria-label": "dies" }, "✕");
  return h("td", {}, h("small", {}, seen.tile), " ", health);
}

/**
 * @param {HivePlan} plan
 * @param {(turn: number) => unknown} change is called with a played turn that is chosen
 */
export function planTable({ hornets, turns }, change) {
  const next = turns.find((turn) => !turn.is_played);
  /** @param {PlanTurn} turn */
  const move = ({ number, chosen, is_played: isPlayed }) =>
    isPlayed
      ? h(
          "button",
          {
            type: "button",
            "data-key": `turn ${number}`,
            "aria-label": `Change turn ${number}: ${chosen}`,
            onclick: () => change(number),
          },
          chosen,
        )
      : chosen;
  const rows = turns.map((turn) =>
    h(
      "tr",
      { class: turn.is_played ? null : "to-come", "aria-current": turn === next ? "step" : null },
      h("th", { scope: "row" }, turn.number),
      h("td", { class: "move" }, move(turn)),
      hornets.length ? turn.hornets.map(sighting) : h("td", {}, turn.killed.join(", ")),
      h("td", { class: "bad" }, turn.lost.join(" ")),
    ),
  );
  const columns = hornets.length ? hornets : ["Hornets killed"];
  return [
    h("h2", { class: "eyebrow" }, "The plan"),
    table("The plan", ["Turn", "Move", ...columns, "Bees lost"], rows, "plan"),
    h(
      "p",
      { class: "soft small" },
      hornets.length > 0 && "Each hornet’s tile and health at the end of the turn. ",
      turns[0]?.is_played && "Choose a move to change it, and keep the later ones.",
    ),
  ];
}
