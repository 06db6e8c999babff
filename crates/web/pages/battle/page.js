// A game of Battleship, for a player or a spectator: what is going on, and what can be done.

import { post } from "../core/api.js";
import { button, fill, h } from "../core/dom.js";
import { Line } from "../core/line.js";
import { rememberGame } from "../core/memory.js";
import { announce, complain, confirmFirst, dialog } from "../core/notice.js";
import { plural, sentence } from "../core/words.js";
import { helpAbout } from "../help.js";
import { Combat } from "./combat.js";
import { aboutGame, lastShots, playerName, verdict } from "./names.js";
import { Placing } from "./placing.js";
import { showReview } from "./review.js";
import { shareBox } from "./share.js";

/** @param {BattleState} state */
function status(state) {
  const { phase, seat, sides, seats, turn, rules } = state;
  if (phase === "over") return verdict(state, seat);
  if (phase === "playing") {
    const opening =
      turn === seat
        ? rules.shots > 1
          ? `Aim ${plural(state.shots_due, "shot")}, then fire.`
          : "Choose a cell in the enemy’s waters."
        : "";
    const headline =
      turn === seat ? "Your turn" : `${playerName(sides[turn ?? 0].name)} is aiming…`;
    return { headline, detail: lastShots(state, seat).join(" ") || opening };
  }
  if (seat === null)
    return {
      headline: "The fleets are being placed",
      detail: "You see only what both players know.",
    };
  const other = sides[1 - seat];
  const progress =
    seats[1 - seat] === "empty"
      ? "Your friend has not joined yet."
      : `${playerName(other.name)} is ${other.ready ? "ready" : "still placing"}.`;
  if (sides[seat].ready) return { headline: "Your fleet is ready", detail: progress };
  return {
    headline: "Place your fleet",
    detail: `${progress} Craft may ${rules.touching ? "touch" : "not touch, even at a corner"}.`,
  };
}

/** @param {Line<BattleState>} line */
async function rematch(line) {
  /** @type {BattleState | void} */
  const next = await post(`${line.path}/rematch`).catch(complain);
  if (next) location.hash = `#/game/${next.token}`;
}

/** @param {Line<BattleState>} line */
function actions(line) {
  const { phase, seat, seats, token, watch } = line.state;
  if (phase === "over") {
    return [
      seat !== null && [
        button("Rematch", () => rematch(line), { kind: "primary" }),
        button("Review", () => showReview(line.path)),
      ],
      h("a", { class: "button", href: `#/replay/${token}` }, "Replay"),
      h("a", { class: "button", href: `api/games/${token}/record`, download: true }, "Download"),
    ];
  }
  if (seat === null) return [];
  const share = async () =>
    dialog(
      "Let others watch",
      h("p", {}, "Spectators see the shots, but no craft that is still hidden."),
      await shareBox("Spectator link", watch),
    );
  const terms =
    seats[1 - seat] === "computer"
      ? "The computer agrees unless it is behind."
      : "Your opponent has to agree.";
  const stop = () =>
    confirmFirst(
      "Stop the game?",
      `The higher score wins, and equal scores draw. ${terms}`,
      "Offer to stop",
      () => line.send({ action: "stop" }),
    );
  const resign = () =>
    confirmFirst("Resign?", "Your opponent wins the game.", "Resign", () =>
      line.send({ moves: ["resign"] }),
    );
  return [
    button("Share", share),
    phase === "playing" && button("Stop", stop),
    button("Resign", resign),
  ];
}

/**
 * What the other seat is up to, and what can be done about it.
 * @param {Line<BattleState>} line
 * @returns {[string, ...HTMLElement[]][]}
 */
function news(line) {
  const { state } = line;
  if (state.fault) return [[`The game cannot go on. ${sentence(state.fault)}`]];
  if (state.seat === null) return [];
  const other = 1 - state.seat;
  const name = playerName(state.sides[other].name);
  if (state.phase === "over")
    return state.rematch_offered_by === other ? [[`${name} wants a rematch.`]] : [];
  if (state.can_claim)
    return [
      [
        `${name} has been gone for a while.`,
        button("Claim the game", () => line.send({ action: "claim" }), { kind: "primary" }),
      ],
    ];
  if (state.seats[other] === "gone")
    return [[`${name} has gone. If they stay away, you can claim the game.`]];
  if (state.stop_offered_by === state.seat)
    return [[`You have offered to stop. ${name} may accept, or play on.`]];
  if (state.stop_offered_by !== other) return [];
  const answers = [
    button("Accept", () => line.send({ action: "stop" })),
    button("Decline", () => line.send({ action: "decline" })),
  ];
  return [[`${name} offers to stop here, with the higher score winning.`, ...answers]];
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {BattleState} first
 */
export async function battlePage(main, signal, first) {
  const line = new Line(first, signal);
  const { title } = aboutGame(first.rules);
  const [headline, detail] = [h("h1"), h("p", { class: "detail" })];
  const [buttons, banners, stage] = [
    h("div", { class: "actions" }),
    h("div", { class: "banners" }),
    h("div"),
  ];
  const invitation = first.invite
    ? h("div", { class: "card" }, await shareBox("Invite your friend", first.invite))
    : null;
  const eyebrow = h("p", { class: "eyebrow" }, first.seat === null ? `${title} · watching` : title);
  fill(
    main,
    h("div", { class: "status" }, h("div", {}, eyebrow, headline, detail), buttons),
    banners,
    invitation,
    stage,
  );
  helpAbout(first.rules);

  /** @type {Placing | Combat | undefined} */
  let scene;
  let sceneEnd = new AbortController();
  let said = "";
  const draw = () => {
    const { state } = line;
    const Scene =
      state.phase === "placing" && state.seat !== null && !state.sides[state.seat].ready
        ? Placing
        : Combat;
    if (!(scene instanceof Scene)) {
      sceneEnd.abort();
      sceneEnd = new AbortController();
      scene = new Scene(line, AbortSignal.any([signal, sceneEnd.signal]));
      fill(stage, scene.element);
      (scene instanceof Combat ? scene.target.board : scene.board).grid.focus();
    }
    if (scene instanceof Combat) scene.draw();
    if (!state.invite) invitation?.remove();

    const [now, items] = [status(state), news(line)];
    fill(headline, now.headline);
    fill(detail, now.detail);
    fill(buttons, actions(line));
    fill(
      banners,
      items.map(([text, ...answers]) =>
        h(
          "div",
          { class: "banner spread" },
          h("p", {}, text),
          h("div", { class: "actions" }, answers),
        ),
      ),
    );
    main.firstElementChild?.classList.toggle("playing", state.phase !== "over");
    main.classList.toggle("won", state.seat !== null && state.outcome?.winner === state.seat);
    document.title = `${now.headline} · Gridfront`;

    const shots = state.phase === "over" ? lastShots(state, state.seat).slice(-1) : [];
    const saying = [
      ...shots,
      now.detail,
      sentence(now.headline),
      ...items.map(([text]) => text),
    ].join(" ");
    if (saying !== said) announce((said = saying));
    if (state.seat !== null) {
      const against = playerName(state.sides[1 - state.seat].name);
      rememberGame({
        token: state.token,
        title: `${title} against ${against}`,
        note: now.headline,
        over: state.phase === "over",
      });
    }
  };
  line.onState = draw;
  draw();
  return status(first).headline;
}
