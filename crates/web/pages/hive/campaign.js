// The campaign's levels with their stars, which this browser keeps.

import { garden, starRow } from "../art/garden.js";
import { startGame } from "../battle/setup.js";
import { catalog, get } from "../core/api.js";
import { button, fill, h, picture } from "../core/dom.js";
import { CELL } from "../core/grid.js";
import { knownGames, recall, remember, rememberGame } from "../core/memory.js";
import { plural } from "../core/words.js";
import { helpAbout } from "../help.js";

/** @returns {{ stars: Record<string, number>, siege: number, raids?: number }} stars by level name, and the longest of each siege */
export function progress() {
  return recall("hive", { stars: {}, siege: 0 });
}

/**
 * Takes note of where a game stands, and of what it has earned.
 * @param {HiveState} state
 */
export function noteProgress({ token, view }) {
  const { mode, name, stars, outcome, turns_held: held } = view;
  const kept = progress();
  if (mode.type === "campaign" && stars) kept.stars[name] = Math.max(stars, kept.stars[name] ?? 0);
  if ((mode.type === "siege" || mode.type === "raids") && outcome)
    kept[mode.type] = Math.max(kept[mode.type] ?? 0, held ?? 0);
  remember("hive", kept);
  const level = knownGames().find((known) => known.token === token)?.level;
  rememberGame({
    token,
    title: `Hive: ${name}`,
    note: view.ending ?? `Turn ${view.turn}`,
    over: Boolean(outcome),
    level,
  });
}

/**
 * Goes on with a level if it is under way in this browser, and starts it if not.
 * @param {string} level
 * @param {string} day for the daily level
 */
export async function playLevel(level, day = "") {
  const unfinished = knownGames().find((known) => known.level === level + day && !known.over);
  /** @type {GameState | void} */
  const resumed = unfinished && (await get(`games/${unfinished.token}`).catch(() => undefined));
  if (resumed) location.hash = `#/game/${resumed.token}`;
  const state = resumed ? undefined : await startGame({ game: "hive", level });
  if (state)
    rememberGame({ token: state.token, title: "Hive", note: "", over: false, level: level + day });
}

/**
 * @param {HiveView} view
 * @param {number} number
 * @param {number} stars
 */
function levelCard(view, number, stars) {
  const [width, height] = [Math.max(view.width + 1, 8), Math.max(view.height + 0.6, 4)];
  const frame = [(view.width - width) / 2, (view.height - height) / 2, width, height].map(
    (measure) => measure * CELL,
  );
  const label = `Level ${number}: ${view.name}, ${plural(stars, "star")}`;
  return h(
    "li",
    { class: "card level" },
    picture(frame.join(" "), "level-map", garden(view)),
    h(
      "div",
      { class: "spread" },
      h("span", { class: "eyebrow" }, `Level ${number}`),
      starRow(stars),
    ),
    h(
      "h3",
      {},
      h(
        "button",
        {
          type: "button",
          class: "cover",
          "aria-label": label,
          onclick: () => playLevel(String(number)),
        },
        view.name,
      ),
    ),
  );
}

/** @type {Page} */
export async function campaignPage(main, signal) {
  /** @type {HiveView[]} */
  const levels = await get("levels", signal);
  const [{ today, second_campaign: second }, { stars, siege }] = [await catalog(), progress()];
  const earned = levels.map(({ name }) => stars[name] ?? 0);
  const next = 1 + earned.indexOf(Math.min(...earned));
  const total = earned.reduce((sum, count) => sum + count, 0);
  const summary = `${total} of ${levels.length * 3} stars.${siege ? ` Your longest siege: ${plural(siege, "turn")}.` : ""}`;
  const cards = levels.map((view, index) => levelCard(view, index + 1, earned[index]));
  /**
   * @param {string} name
   * @param {HTMLElement[]} items
   */
  const section = (name, items) => [
    h("h2", { class: "campaign-name" }, name),
    h("ol", { class: "levels plain" }, items),
  ];
  fill(
    main,
    h(
      "div",
      { class: "status" },
      h(
        "div",
        {},
        h("h1", {}, "Hive"),
        h("p", { class: "soft" }, `Stop the hornets with as little food as you can. ${summary}`),
      ),
      h(
        "div",
        { class: "actions" },
        button(`Play level ${next}`, () => playLevel(String(next)), { kind: "primary" }),
        button("Daily level", () => playLevel("daily", today)),
        button("Siege", () => playLevel("siege")),
        button("Raids", () => playLevel("raids")),
      ),
    ),
    section("First campaign", cards.slice(0, second - 1)),
    section("Second campaign: new bees, flights and pushes", cards.slice(second - 1)),
  );
  helpAbout("hive");
  return "Hive";
}
