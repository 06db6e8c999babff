// Battleship in words: names of games and players, and what shots did.

import { capital, cellLabel, plural } from "../core/words.js";

/** @type {Record<string, { title: string, pitch: string, minutes: number } | undefined>} */
const GAMES = {
  classic: {
    title: "Classic",
    pitch: "Five ships, one shot a turn. The game you know.",
    minutes: 5,
  },
  "classic-salvo": {
    title: "Classic salvo",
    pitch: "Three shots a turn. You learn what you hit, but not where.",
    minutes: 10,
  },
  fleet: {
    title: "Fleet",
    pitch: "Ships keep their distance, so each wreck clears the sea around it.",
    minutes: 4,
  },
  salvo: {
    title: "Salvo",
    pitch: "Twenty tiny ships and three shots a turn. Quick, and mostly luck.",
    minutes: 3,
  },
  skirmish3d: {
    title: "Skirmish 3D",
    pitch: "A fighter and two ships, hidden in five layers.",
    minutes: 5,
  },
  fleet3d: {
    title: "Fleet 3D",
    pitch: "Four ships and three aircraft in a cube of 512 cells.",
    minutes: 20,
  },
};

/** @type {Record<string, string | undefined>} */
export const STRENGTHS = {
  random: "Easy. Fires blindly.",
  hunter: "Fair. Follows up its hits.",
  captain: "Strong. Plays the odds.",
  admiral: "Strongest. Plans, and hides well.",
};

/** @param {Rules} rules */
export function aboutGame({ name, about, sizes, shots }) {
  // A guess for a user's own rule set: half the cells are shot at, at ten turns a minute.
  const minutes = Math.ceil(sizes.reduce((cells, size) => cells * size) / shots / 20);
  return (
    (Object.hasOwn(GAMES, name) && GAMES[name]) || { title: capital(name), pitch: about, minutes }
  );
}

/** @param {string} name */
export function playerName(name) {
  return Object.hasOwn(STRENGTHS, name) ? capital(name) : name;
}

/**
 * @param {Rules} rules
 * @param {string} name
 */
export function craftTitle(rules, name) {
  return capital(rules.fleet.find((kind) => kind.name === name)?.title ?? name);
}

/**
 * @param {Rules} rules
 * @param {Salvo} salvo
 */
export function salvoResult(rules, { shots, hits }) {
  if (hits) {
    const struck = hits.flatMap((count, kind) =>
      count ? [`${plural(count, "hit")} on ${rules.fleet[kind].title}`] : [],
    );
    return struck.join(", ") || "no hits";
  }
  const words = { water: "miss", hit: "hit", repeat: "wasted", destroyed: "destroyed" };
  /** @param {Shot} shot */
  const tell = ({ result = "water", destroyed }) =>
    (destroyed === undefined ? "" : `${rules.fleet[destroyed].title} `) + words[result];
  return shots.map(tell).join(", ");
}

/** @param {Salvo} salvo */
export function salvoCells({ shots }) {
  return shots.map(({ at }) => cellLabel(at)).join(" ");
}

/** @param {Salvo} salvo */
export function didDamage({ shots, hits }) {
  return hits
    ? hits.some(Boolean)
    : shots.some(({ result }) => result === "hit" || result === "destroyed");
}

/**
 * The latest salvo of each side, in the order fired.
 * @param {Battle} battle
 * @param {number | null} seat the viewer's
 */
export function lastShots({ rules, sides }, seat) {
  const order = sides[0].waters.salvos.length < sides[1].waters.salvos.length ? [1, 0] : [0, 1];
  return order.flatMap((shooter) => {
    const salvo = sides[1 - shooter].waters.salvos.at(-1);
    const name = shooter === seat ? "You" : playerName(sides[shooter].name);
    return salvo ? [`${name}: ${salvoCells(salvo)}, ${salvoResult(rules, salvo)}.`] : [];
  });
}

/**
 * @param {Battle} battle
 * @param {number | null} seat the viewer's
 */
export function verdict({ outcome, sides }, seat) {
  if (!outcome) return { headline: "Unfinished", detail: "" };
  const { winner, ending, reason } = outcome;
  /** @param {number} side */
  const name = (side) => (side === seat ? "You" : playerName(sides[side].name));
  const scores = sides
    .map(({ score }) => score)
    .sort((a, b) => b - a)
    .join(" to ");
  if (winner === null) {
    return ending === "forfeit"
      ? { headline: "Both forfeit", detail: reason ?? "" }
      : { headline: "A draw", detail: `The game stopped at ${scores}.` };
  }
  const shots = sides[1 - winner].waters.salvos.flatMap((salvo) => salvo.shots).length;
  /** @type {Record<string, string | undefined>} */
  const details = {
    fleet_destroyed: `${name(winner)} destroyed the whole fleet in ${plural(shots, "shot")}, ${scores}.`,
    resigned: `${name(1 - winner)} resigned.`,
    forfeit: `${name(1 - winner)} forfeited: ${reason}.`,
  };
  return {
    headline: winner === seat ? "You win" : `${name(winner)} wins`,
    detail: details[ending] ?? `The game stopped at ${scores}.`,
  };
}
