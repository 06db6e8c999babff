// The list of this browser's games. The games themselves are on the server; this has their links.

import { post } from "./api.js";
import { recall, remember } from "./memory.js";
import { plural } from "./words.js";

/** A server keeps no game longer than this without a move. */
const EXPIRY_MILLISECONDS = 14 * 24 * 3600 * 1000;
/** So many tokens fit in one request. */
const TOKENS_ASKED = 1000;

/** @returns {KnownGame[]} */
function stored() {
  // The first release numbered no games, and kept one draft for all.
  /** @type {(Omit<KnownGame, "number"> & { number?: number })[]} */
  const games = recall("games", []);
  const { token, moves } = recall("draft", { token: "", moves: [""] });
  return games.map((game, index) => ({
    number: games.length - index,
    draft: game.token === token ? moves : undefined,
    ...game,
  }));
}

/** @returns {KnownGame[]} the last opened first */
export function knownGames() {
  return stored().filter(({ missed }) => !missed);
}

/** @param {string} link any of a game's links, which all start alike */
export function knownGame(link) {
  return stored().find(({ token }) => token.slice(0, 12) === link.slice(0, 12));
}

/**
 * @param {string} token
 * @param {Partial<KnownGame>} change
 */
export function amendGame(token, change) {
  remember(
    "games",
    stored().map((game) => (game.token === token ? { ...game, ...change } : game)),
  );
}

/** @param {string} token */
export function forgetGame(token) {
  remember(
    "games",
    stored().filter((game) => game.token !== token),
  );
}

/** @param {Omit<KnownGame, "number">} game */
function putFirst(game) {
  const games = stored();
  const number = 1 + Math.max(0, ...games.map((known) => known.number));
  const before = games.find(({ token }) => token === game.token) ?? { number, begun: Date.now() };
  const others = games.filter((known) => known !== before);
  remember("games", [{ ...before, ...game, missed: undefined }, ...others]);
}

/**
 * @param {HiveView} view
 * @returns {string | undefined} the date of a daily level
 */
export function dayOf({ name }) {
  return /^Daily (\d{4}-\d\d-\d\d)$/.exec(name)?.[1];
}

/**
 * @param {GameState} state
 * @returns {Pick<KnownGame, "title" | "note" | "over" | "level" | "draft">}
 */
function describe(state) {
  if (state.kind === "hive") {
    const { mode, name, ending, turn } = state.view;
    const day = dayOf(state.view);
    const level = mode.type === "campaign" ? String(mode.number) : day ? `daily${day}` : mode.type;
    return { title: `Hive: ${name}`, note: ending ?? `Turn ${turn}`, over: Boolean(ending), level };
  }
  const { title, headline, phase, sides, seat } = state;
  if (phase === "placing") return { title, note: headline, over: false };
  const [own, other] = seat ? [sides[1], sides[0]] : sides;
  const turns = plural(other.waters.salvos.length, "turn");
  const note = `${headline} · ${turns}, ${plural(own.score, "point")} to ${other.score}`;
  return { title, note, over: phase === "over", draft: undefined };
}

/**
 * Lists a game as it now stands, and the finished games that it has set aside.
 * @param {GameState} state
 */
export function noteGame(state) {
  const { token, earlier = [] } = state;
  const [before, now] = [knownGame(token), describe(state)];
  const fresh = earlier.filter((aside) => !before?.earlier?.includes(aside));
  for (const aside of fresh) {
    const note = before?.over && aside === fresh[0] ? before.note : "Finished";
    putFirst({ token: aside, title: now.title, note, over: true });
  }
  putFirst({ token, ...now, earlier });
}

/**
 * Hides the games that the server no longer has. Their links are kept until they must have
 * expired, since the server may only have been started with another store.
 */
export async function hideExpired() {
  const tokens = stored().map(({ token }) => token);
  const expired = new Set();
  for (let start = 0; start < tokens.length; start += TOKENS_ASKED) {
    /** @type {{ expired: string[] }} */
    const answer = await post("expired", { tokens: tokens.slice(start, start + TOKENS_ASKED) });
    answer.expired.forEach((token) => expired.add(token));
  }
  const now = Date.now();
  const games = stored().map((game) => ({
    ...game,
    missed: expired.has(game.token) ? (game.missed ?? now) : undefined,
  }));
  remember(
    "games",
    games.filter(({ missed = now }) => now - missed < EXPIRY_MILLISECONDS),
  );
}
