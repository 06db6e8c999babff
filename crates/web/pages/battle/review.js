// The coach's review of a finished game.

import { box, oval, path } from "../art/shapes.js";
import { get } from "../core/api.js";
import { h, picture, table } from "../core/dom.js";
import { complain, dialog, toast } from "../core/notice.js";
import { cellLabel } from "../core/words.js";

/** @param {Review["shots"]} shots */
function chart(shots) {
  const [width, height] = [540, 130];
  const step = width / Math.max(shots.length, 20);
  /**
   * @param {string} paint
   * @param {number} index
   * @param {number} chance
   */
  const bar = (paint, index, chance) =>
    box(paint, (index + 0.1) * step, height * (1 - chance), step * 0.8, height * chance, 1.5);
  const bars = shots.map(({ chance, best_chance: best, hit }, index) => [
    bar("bar-best", index, best),
    bar("bar-taken", index, chance),
    hit && oval("bar-hit", (index + 0.5) * step, height + 8, Math.min(3.5, step / 2)),
  ]);
  return h(
    "figure",
    { class: "flow tight" },
    picture(
      `0 0 ${width} ${height + 14}`,
      "review-chart",
      path("axis", `M0 1H${width}M0 ${height / 2}H${width}M0 ${height}H${width}`),
      bars,
    ),
    h(
      "figcaption",
      { class: "soft small" },
      "Each shot’s chance from 0 to 100% (solid), against the best on offer (pale). A dot marks a hit.",
    ),
  );
}

/**
 * @param {string} label
 * @param {Review["shots"]} shots
 */
function shotTable(label, shots) {
  const rows = shots.map(({ turn, at, best, percents: [had, could] }) =>
    h(
      "tr",
      {},
      [turn, cellLabel(at), `${had}%`, cellLabel(best), `${could}%`].map((text) =>
        h("td", {}, text),
      ),
    ),
  );
  return table(label, ["Turn", "Shot", "Chance", "Best", "Chance"], rows);
}

/** @param {string} game its path in the API */
export async function showReview(game) {
  toast("The coach is going through your shots…");
  /** @type {Review | void} */
  const review = await get(`${game}/review`).catch(complain);
  if (!review) return;
  toast("");
  const { summary, shots, worst } = review;
  dialog(
    "Review",
    summary.map((line) => h("p", {}, line)),
    shots.length > 0 && chart(shots),
    worst.length > 0 && [
      h("h3", {}, "The costliest choices"),
      shotTable(
        "The costliest choices",
        worst.map((index) => shots[index]),
      ),
    ],
    shots.length > 0 &&
      h("details", {}, h("summary", {}, "Every shot"), shotTable("Every shot", shots)),
  );
}
