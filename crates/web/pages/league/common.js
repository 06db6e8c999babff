// What the league's pages share.

import { get } from "../core/api.js";
import { pause } from "../core/dom.js";

const REFRESH_MILLISECONDS = 2000;

/**
 * @param {"bot" | "game"} page
 * @param {(string | number)[]} parts
 */
export function leagueLink(page, ...parts) {
  return `#/league/${page}/${parts.map((part) => encodeURIComponent(part)).join("/")}`;
}

/**
 * Draws what a path of the API gives, now and whenever it changes.
 * @template T
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {(answer: T) => unknown} draw
 */
export async function keepDrawing(path, signal, draw) {
  let drawn = "";
  const refresh = async () => {
    /** @type {T} */
    const answer = await get(path, signal);
    const text = JSON.stringify(answer);
    if (text !== drawn) draw(answer);
    drawn = text;
  };
  const follow = async () => {
    while (!signal.aborted) {
      await pause(REFRESH_MILLISECONDS);
      // A projector keeps the last table while the server is away.
      if (!document.hidden) await refresh().catch(() => {});
    }
  };
  await refresh();
  void follow();
}

/** @param {MeetingScore} score */
export function scoreline({ wins, losses, draws }) {
  return `${wins}–${losses}${draws ? `–${draws}` : ""}`;
}
