// The rules of each game, and its keys.

import { craftIcon } from "./art/craft.js";
import { insectIcon } from "./art/insects.js";
import { aboutGame } from "./battle/names.js";
import { catalog } from "./core/api.js";
import { fill, h } from "./core/dom.js";
import { dialog } from "./core/notice.js";
import { capital, plural } from "./core/words.js";

/** @type {Rules | "hive" | null} */
let topic = null;

/** @param {Rules | "hive" | null} game the one whose rules the Rules button opens */
export function helpAbout(game) {
  topic = game;
}

/** @param {(string | false)[][]} keys */
function keyList(keys) {
  const lines = keys
    .filter(([key]) => key)
    .map(([key, meaning]) => h("li", {}, h("kbd", {}, key), " ", meaning));
  return [h("h3", {}, "Keys"), h("ul", { class: "keys plain" }, lines)];
}

/** @param {Rules} rules */
function battleRules({ sizes, touching, shots, report, fleet }) {
  const deep = sizes.length === 3;
  const board = `${sizes[0]}×${sizes[1]} board${deep ? ` of ${sizes[2]} layers. Each craft lies within one layer` : ""}`;
  const points = [
    `Hide your fleet on a ${board}. Craft may ${touching ? "touch" : `not touch, not even at a corner${deep ? " or across layers" : ""}`}.`,
    `Take turns to fire ${plural(shots, "shot")} at the other board. A hit gives no extra turn.`,
    report === "each"
      ? `You are told whether a shot missed or hit, and the name of a craft that it destroyed.${touching ? "" : " The water around a wreck is marked for you."}`
      : "You are told only how many hits the salvo made on each kind of craft, not which shot made them. Each cell shows the number of its salvo, and the list of shots has the counts.",
    "Destroy the whole fleet to win. If both sides agree to stop early, the points for destroyed craft decide.",
  ];
  const roster = fleet.map((kind) =>
    h(
      "li",
      {},
      craftIcon(kind),
      h("b", {}, `${kind.count > 1 ? `${kind.count} × ` : ""}${capital(kind.title)}`),
      h("span", {}, plural(kind.value, "point")),
    ),
  );
  const keys = [
    ["Arrows", "aim"],
    ["Enter", "act (or Space)"],
    [shots > 1 && "f", "fire the salvo"],
    ["r", "rotate"],
    ["s", "shuffle"],
    ["i", "hint"],
    [deep && "[ ]", "layer"],
    [", .", "step in a replay"],
    ["?", "help"],
  ];
  return [
    h(
      "ul",
      {},
      points.map((point) => h("li", {}, point)),
    ),
    h("ul", { class: "roster plain" }, roster),
    keyList(keys),
  ];
}

function hiveRules() {
  /** @type {[Species, string][]} */
  const insects = [
    ["busy", "Gathers food every turn. The only bee that can live on a meadow."],
    [
      "stingy",
      "Stings the nearest hornet on its own tile or ahead of it, at any distance, but never one in the nest.",
    ],
    ["tanky", "Stings only on its own tile, but its armor makes it a wall."],
    [
      "hornet",
      "Stings the bee on its tile, or else marches one tile. Bees sting the first of a swarm.",
    ],
  ];
  const turn = [
    "The hornets that are due arrive in their nest.",
    "You buy one bee for an empty perch (a hexagon) or meadow, or you wait.",
    "Every bee acts, and food comes in.",
    "Every hornet acts.",
  ];
  const keys = [
    ["Arrows", "aim"],
    ["Enter", "place (or Space)"],
    ["1 2 3", "choose a bee"],
    ["w", "wait"],
    ["W", "skip: wait until something happens"],
    ["p", "preview"],
    ["i", "hint"],
    ["u", "undo"],
    ["U", "redo"],
    ["?", "help"],
  ];
  return [
    h(
      "p",
      {},
      "Defeat every hornet before one stands on an unguarded hive, and before the turns run out. Nothing is chance, and undo is free. Each turn:",
    ),
    h(
      "ol",
      {},
      turn.map((step) => h("li", {}, step)),
    ),
    h(
      "ul",
      { class: "plain cast" },
      insects.map(([species, about]) =>
        h("li", {}, insectIcon(species), h("p", {}, h("b", {}, capital(species)), " ", about)),
      ),
    ),
    h(
      "p",
      {},
      "A bee on a hive takes a tenth less damage. Less food spent is a better win, then an earlier turn: par earns three stars. A siege has no end, and its score is the turns held.",
    ),
    keyList(keys),
  ];
}

/** @param {Rules | "hive" | null} game */
export async function showHelp(game = topic) {
  const { rules } = await catalog();
  /** @type {(Rules | "hive")[]} */
  const games = [...rules, "hive"];
  const name = game === "hive" ? game : game?.name;
  const others = games.filter((other) => (other === "hive" ? other : other.name) !== name);
  const all = game ? [game, ...others] : games;
  const body = h("div", { class: "flow" });
  const draw = () => {
    const chosen = all[picker.selectedIndex];
    fill(body, chosen === "hive" ? hiveRules() : battleRules(chosen));
  };
  const picker = h(
    "select",
    { "aria-label": "Game", onchange: draw },
    all.map((one) => h("option", {}, one === "hive" ? "Hive" : aboutGame(one).title)),
  );
  draw();
  dialog("How to play", picker, body);
}
