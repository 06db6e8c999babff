// A level's map: its insects with their health, and what a turn did or would do.

import { between, garden, onSpot, through } from "../art/garden.js";
import { insect } from "../art/insects.js";
import { box, lettering, moved, oval, path } from "../art/shapes.js";
import { fill, h, s, set } from "../core/dom.js";
import { CELL, Grid } from "../core/grid.js";
import { cellLabel } from "../core/words.js";

const GROUND_WORDS = {
  hive: "hive",
  hive_perch: "hive with a perch",
  nest: "nest",
  path: "path",
  perch: "perch",
  meadow: "meadow",
};
const SWARM_SHOWN = 3;

/**
 * @param {Spot} spot
 * @param {Point} at
 */
export function isAt(spot, [x, y]) {
  return spot.x === x && spot.y === y;
}

/**
 * @param {string} side
 * @param {{ health: number, full_health: number }} insect
 */
function healthBar(side, { health, full_health: full }) {
  return [
    box("health-track", -13, -3.5, 26, 7, 3.5),
    box(`health ${side}`, -12, -2.5, Math.max(2, (24 * health) / full), 5, 2.5),
    lettering("health-number", health),
  ];
}

/**
 * @param {Tile} tile
 * @param {HiveEvent[]} events that led to it
 */
function insectsOn({ at, bee, hornets, toward_hive: ahead, toward_nest: behind }, events) {
  // Bees face the nest and hornets the hive. Where they meet, each keeps to its own side.
  const nestward = Math.sign((behind ?? at).x - (ahead ?? at).x) || 1;
  const apart = bee && hornets.length ? 9 * nestward : 0;
  const size = apart ? 0.6 : 0.82;
  const swarm = hornets.slice(0, SWARM_SHOWN).map((hornet, place, shown) => {
    const step = events.find((event) => event.type === "moved" && event.hornet === hornet.number);
    const isNew = events.some(
      (event) => event.type === "arrived" && event.hornet === hornet.number,
    );
    const back = place - (shown.length - 1) / 2;
    const figure = moved(
      `translate(${apart + back * 7 * nestward} ${-2 - back * 5}) scale(${-nestward * size} ${size})`,
      insect("hornet"),
    );
    const bar =
      place === 0 &&
      moved(
        `translate(${apart * 1.1} 15) scale(${apart ? 0.75 : 1})`,
        healthBar("of-hornet", hornet),
      );
    const piece = s("g", { class: isNew ? "arriving" : null }, figure, bar);
    if (step?.type !== "moved") return piece;
    return set(piece, {
      class: "marching",
      "--dx": `${(step.from.x - at.x) * CELL}px`,
      "--dy": `${(step.from.y - at.y) * CELL}px`,
    });
  });
  const isPlaced = events.some((event) => event.type === "placed" && isAt(event.at, [at.x, at.y]));
  return moved(
    onSpot(at),
    bee &&
      s(
        "g",
        { class: isPlaced ? "landing" : null },
        moved(`translate(${-apart} -3) scale(${nestward * size} ${size})`, insect(bee.kind)),
        moved(`translate(${-apart * 1.1} 15) scale(${apart ? 0.75 : 1})`, healthBar("of-bee", bee)),
      ),
    swarm.reverse(),
    hornets.length > 1 && [
      oval("swarm-badge", 14, -14, 5.5),
      lettering("swarm-count", hornets.length, 14, -14),
    ],
  );
}

/**
 * The stings, marches and deaths of a turn.
 * @param {HiveEvent[]} events
 * @param {boolean} foreseen whether the turn is still to be played
 */
function traces(events, foreseen) {
  /** @type {Map<string, { at: Spot, victim: string, damage: number, dead: boolean }>} */
  const wounds = new Map();
  const marks = events.map((event) => {
    if (event.type === "placed" && foreseen)
      return set(moved(onSpot(event.at), insect(event.kind)), { opacity: 0.75 });
    if (event.type === "moved" && foreseen)
      return moved(between(event.from, event.to), path("march", "M6 0L-3-6V-2.5H-8V2.5H-3V6Z"));
    if (event.type !== "hornet_stung" && event.type !== "bee_stung") return null;
    const key = `${event.type} ${through(event.at)}`;
    const before = wounds.get(key) ?? { damage: 0, dead: false };
    wounds.set(key, {
      at: event.at,
      victim: event.type,
      damage: before.damage + event.damage,
      dead: before.dead || event.left === 0,
    });
    if (event.type === "bee_stung") return null;
    const crest = { x: (event.from.x + event.at.x) / 2, y: (event.from.y + event.at.y) / 2 - 0.5 };
    return set(path("dart", `M${through(event.from)}Q${through(crest)} ${through(event.at)}`), {
      pathLength: 20,
    });
  });
  const numbers = [...wounds.values()].map(({ at, victim, damage, dead }) =>
    moved(
      onSpot(at),
      s(
        "g",
        { class: `wound ${victim}` },
        dead &&
          moved(
            `translate(${victim === "bee_stung" ? -9 : 7} -2)`,
            oval("grave", 0, 0, 5.5),
            path("death", "M-2.3-2.3l4.6 4.6m0-4.6l-4.6 4.6"),
          ),
        lettering("damage", `−${damage}`, victim === "bee_stung" ? -9 : 5, -13),
      ),
    ),
  );
  return s("g", { class: foreseen ? "foreseen" : "passing" }, marks, numbers);
}

/** @param {Tile} tile */
function describe({ ground, insects }) {
  return [GROUND_WORDS[ground], insects].filter(Boolean).join(", ");
}

export class HiveMap {
  #layers = { offers: s("g"), insects: s("g"), traces: s("g"), forecast: s("g") };

  /** @param {HiveView} view */
  constructor(view) {
    this.grid = new Grid("The map", view.width, view.height);
    const nests = view.lanes > 1 ? view.tiles.filter(({ ground }) => ground === "nest") : [];
    const laneTags = nests.map(({ at, lane }) =>
      moved(
        onSpot(at),
        oval("lane-badge", -14, -14, 5.5),
        lettering("lane-number", lane ?? "", -14, -14),
      ),
    );
    fill(this.grid.art, garden(view), Object.values(this.#layers), laneTags);
    this.element = h("div", { class: "hive-map" }, this.grid.element);
  }

  /**
   * @param {HiveView} view
   * @param {HiveEvent[]} events of the turn that led to it
   */
  show(view, events) {
    fill(
      this.#layers.insects,
      view.tiles
        .filter(({ bee, hornets }) => bee || hornets.length)
        .map((tile) => insectsOn(tile, events)),
    );
    fill(this.#layers.traces, traces(events, false));
    this.offer(view, []);
  }

  /**
   * @param {HiveView} view
   * @param {Spot[]} places where the chosen bee can go
   * @param {Spot} [hinted]
   */
  offer({ tiles }, places, hinted) {
    const rings = places.map((at) =>
      moved(onSpot(at), oval("vacancy", 0, 0, 8), path("vacancy-plus", "M-4 0H4M0-4V4")),
    );
    fill(
      this.#layers.offers,
      rings,
      hinted && moved(onSpot(hinted), box("hinted", -18.5, -18.5, 37, 37, 8)),
    );
    const tileAt = new Map(tiles.map((tile) => [String([tile.at.x, tile.at.y]), tile]));
    this.grid.label((at) => {
      const [tile, free] = [tileAt.get(String(at)), places.some((spot) => isAt(spot, at))];
      return {
        label: `${cellLabel(at)}, ${tile ? describe(tile) : "grass"}${free ? ", free" : ""}`,
        state: free ? "free" : undefined,
      };
    });
  }

  /** @param {HiveEvent[]} events of the turn to come */
  foresee(events) {
    fill(this.#layers.forecast, traces(events, true));
  }
}
