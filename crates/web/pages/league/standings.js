// The league's table and its cross table, which follow the league while it runs.

import { button, fill, h, table } from "../core/dom.js";
import { capital, plural } from "../core/words.js";
import { keepDrawing, leagueLink, scoreline } from "./common.js";

/** A projector shows this many rows, and then starts another column, up to three. */
const PROJECTED_ROWS = 14;

/**
 * @param {Standing[]} bots
 * @param {number} columns how many tables stand side by side
 */
function standingsTables(bots, columns) {
  const played = bots.filter(({ games, forfeits }) => games > forfeits);
  const [low, high] = [
    Math.min(...played.map((bot) => bot.low)),
    Math.max(...played.map((bot) => bot.high)),
  ];
  /** @param {number} rating */
  const along = (rating) =>
    `${(100 * Math.max(0, Math.min(1, (rating - low) / (high - low)))).toFixed(1)}%`;
  /** @param {Standing} bot */
  const interval = (bot) =>
    h("span", {
      class: "interval",
      role: "img",
      "aria-label": `${Math.round(bot.low)} to ${Math.round(bot.high)}`,
      "--low": along(bot.low),
      "--mid": along(bot.rating),
      "--high": along(bot.high),
    });
  const rows = bots.map((bot) =>
    h(
      "tr",
      {},
      h("td", {}, h("span", { class: `rank rank-${bot.games ? bot.rank : 0}` }, bot.rank)),
      h(
        "th",
        { scope: "row" },
        h("a", { href: leagueLink("bot", bot.name), "data-key": bot.name }, bot.name),
        bot.benched && [" ", h("span", { class: "tag" }, "benched")],
      ),
      h("td", {}, h("b", {}, Math.round(bot.rating))),
      h("td", {}, played.includes(bot) && interval(bot)),
      [bot.wins, bot.losses, bot.draws, bot.forfeits].map((count) =>
        h("td", { class: count ? null : "soft" }, count.toLocaleString("en")),
      ),
    ),
  );
  const headings = ["Rank", "Bot", "Rating", "95% interval", "Won", "Lost", "Drawn", "Forfeits"];
  const length = Math.ceil(rows.length / columns);
  return Array.from({ length: columns }, (_, column) =>
    table(
      `Standings from row ${column * length + 1}`,
      headings,
      rows.slice(column * length, (column + 1) * length),
      columns > 1 ? "standings brief" : "standings",
    ),
  );
}

/**
 * @param {Standing[]} bots
 * @param {MeetingScore[][]} cross
 */
function crossTable(bots, cross) {
  const rows = cross.map((scores, row) => {
    const cells = scores.map((score, column) => {
      const [{ name }, rival, games] = [
        bots[row],
        bots[column].name,
        score.wins + score.losses + score.draws,
      ];
      if (!games) return h("td", { class: row === column ? "self" : null });
      const lead = (score.wins - score.losses) / games;
      const link = {
        href: leagueLink("bot", name, rival),
        "aria-label": `${scoreline(score)}, ${name} against ${rival}`,
        "data-key": `${name}/${rival}`,
      };
      return h(
        "td",
        { class: lead < 0 ? "behind" : "ahead", "--lead": `${Math.round(Math.abs(lead) * 38)}%` },
        h("a", link, scoreline(score)),
      );
    });
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, h("span", { class: "soft" }, row + 1), " ", bots[row].name),
      cells,
    );
  });
  return table(
    "Cross table",
    [
      "Won–lost against",
      ...cross.map((_, column) => h("span", { title: bots[column].name }, column + 1)),
    ],
    rows,
    "cross",
  );
}

/** @type {Page} */
export async function standingsPage(main, signal) {
  const [heading, progress, controls] = [
    h("h1"),
    h("div", { class: "league-progress" }),
    h("div", { class: "actions" }),
  ];
  const [standings, remarks, cross] = [
    h("div", { class: "card standings-card" }),
    h("p", { class: "soft small" }),
    h("div", { class: "card flow tight" }),
  ];
  /** @type {Standing[]} */
  let latest = [];
  const { classList: modes } = document.documentElement;
  const drawStandings = () => {
    const projected = modes.contains("projector");
    const columns = projected ? Math.min(3, Math.ceil(latest.length / PROJECTED_ROWS)) : 1;
    const toggle = () => {
      modes.toggle("projector");
      drawStandings();
    };
    fill(standings, standingsTables(latest, columns));
    fill(controls, button("Projector", toggle, { pressed: projected }));
  };
  signal.addEventListener("abort", () => modes.remove("projector"));

  /** @param {LeagueTable} league */
  const draw = (league) => {
    const { game, bots, games, scheduled } = league.standings;
    const unfinished = scheduled !== null && games < scheduled;
    fill(heading, `${capital(game)} league`);
    fill(
      progress,
      h(
        "p",
        { class: "soft" },
        `${plural(bots.length, "bot")}, ${plural(games, "game")}${unfinished ? ` of ${scheduled.toLocaleString("en")} so far` : ""}`,
      ),
      unfinished && h("progress", { value: games, max: scheduled, "aria-label": "Games played" }),
    );
    const scrolled = cross.querySelector(".table-frame")?.scrollLeft ?? 0;
    latest = bots;
    drawStandings();
    fill(remarks, league.remarks.join(" "));
    const scope = league.cross.length < bots.length ? `The best ${league.cross.length} bots. ` : "";
    fill(
      cross,
      h("h2", {}, "Cross table"),
      h("p", { class: "soft small" }, `${scope}Choose a score to see its games.`),
      crossTable(bots, league.cross),
    );
    cross.querySelector(".table-frame")?.scrollTo(scrolled, 0);
  };
  await keepDrawing("league", signal, draw);
  fill(
    main,
    h("div", { class: "status" }, h("div", {}, heading, progress), controls),
    standings,
    remarks,
    cross,
  );
  return "League";
}
