// The first page: a game in one click, and all the others in two.

import { heroScene, hiveScene, ruleSetScene } from "./art/scenes.js";
import { chooseOpponent, startGame } from "./battle/setup.js";
import { catalog } from "./core/api.js";
import { button, fill, h } from "./core/dom.js";
import { knownGames, recall } from "./core/memory.js";
import { showHelp } from "./help.js";
import { playLevel, progress } from "./hive/campaign.js";

/**
 * @param {KnownGame[]} games
 * @param {string} page that each leads to
 */
export function gameList(games, page) {
  const lines = games.map(({ token, title, note }) =>
    h(
      "li",
      {},
      h(
        "a",
        { class: "card", href: `#/${page}/${token}` },
        h("b", {}, title),
        h("span", { class: "soft small" }, note),
      ),
    ),
  );
  return h("ul", { class: "game-list plain" }, lines);
}

/**
 * @param {{ title: string, pitch: string, minutes: number | string }} about
 * @param {SVGElement} scene
 * @param {() => unknown} play
 * @param {Rules | "hive"} topic
 */
function gameCard({ title, pitch, minutes }, scene, play, topic) {
  return h(
    "li",
    { class: "card game-card" },
    scene,
    h("h3", {}, h("button", { type: "button", class: "cover", onclick: play }, title)),
    h("p", { class: "soft small" }, pitch),
    h(
      "div",
      { class: "spread" },
      h("span", { class: "tag" }, `About ${minutes} min`),
      h(
        "button",
        {
          type: "button",
          class: "link",
          "aria-label": `Rules of ${title}`,
          onclick: () => showHelp(topic),
        },
        "Rules",
      ),
    ),
  );
}

/** @type {Page} */
export async function homePage(main) {
  const { rules, levels, computers, today } = await catalog();
  const [classic] = rules;
  const playNow = () => {
    const usual = recall("opponent", "");
    return startGame({
      game: classic.name,
      opponent: computers.includes(usual) ? usual : "hunter",
      name: recall("name", ""),
      shuffled: true,
    });
  };
  const { stars, siege, raids } = progress();
  const { friends } = await catalog();
  const earned = Object.values(stars).reduce((sum, count) => sum + count, 0);
  const unfinished = knownGames()
    .filter(({ over }) => !over)
    .slice(0, 3);
  const campaign = earned
    ? `You have ${earned} of ${levels * 3} stars.`
    : `${levels} puzzles of bees against hornets, with no luck in them.`;
  const hiveCards = [
    gameCard(
      { title: "Campaign", pitch: campaign, minutes: 3 },
      hiveScene("campaign"),
      () => (location.hash = "#/hive"),
      "hive",
    ),
    gameCard(
      {
        title: "Daily level",
        pitch: `A new puzzle each day, the same for everyone. Today is ${today}.`,
        minutes: 5,
      },
      hiveScene("daily"),
      () => playLevel("daily", today),
      "hive",
    ),
    gameCard(
      {
        title: "Siege",
        pitch: `Waves without end. ${siege ? `Your best is ${siege} turns.` : "How long can you hold?"}`,
        minutes: 15,
      },
      hiveScene("siege"),
      () => playLevel("siege"),
      "hive",
    ),
    gameCard(
      {
        title: "Raids",
        pitch: `Few bees, which must fly to meet each raid. ${raids ? `You have held ${raids} turns.` : "Read the waves."}`,
        minutes: 15,
      },
      hiveScene("raids"),
      () => playLevel("raids"),
      "hive",
    ),
  ];
  fill(
    main,
    h(
      "section",
      { class: "hero" },
      h(
        "div",
        { class: "flow" },
        h("h1", {}, "Find their fleet before they find yours."),
        h(
          "p",
          {},
          "Battleship on the open sea or in three dimensions, against a computer that plays the odds",
          friends && " or a friend on any device",
          ". No account, no adverts.",
        ),
        h(
          "div",
          { class: "actions" },
          button("Play now", playNow, { kind: "primary large" }),
          friends &&
            button("Invite a friend", () => chooseOpponent(classic, "friend"), { kind: "large" }),
        ),
        h(
          "p",
          { class: "small" },
          `The classic game with a shuffled fleet, about ${classic.minutes} minutes.`,
        ),
      ),
      heroScene(),
    ),
    unfinished.length > 0 && [
      h("h2", { class: "shelf" }, "Carry on"),
      gameList(unfinished, "game"),
    ],
    h("h2", { class: "shelf" }, "Battleship"),
    h(
      "ul",
      { class: "game-cards plain" },
      rules.map((game) => gameCard(game, ruleSetScene(game), () => chooseOpponent(game), game)),
    ),
    h("h2", { class: "shelf" }, "Hive"),
    h("ul", { class: "game-cards plain" }, hiveCards),
  );
  return "";
}
