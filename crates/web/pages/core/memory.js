// What this browser remembers: settings, hive stars and the links to its games.

const PREFIX = "gridfront.1.";
const GAMES_KEPT = 24;

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Storage is off or full. The games are on the server, so play goes on.
  }
}

/** @returns {KnownGame[]} newest first */
export function knownGames() {
  return recall("games", []);
}

/** @param {string} token */
export function forgetGame(token) {
  remember(
    "games",
    knownGames().filter((known) => known.token !== token),
  );
}

/** @param {KnownGame} game */
export function rememberGame(game) {
  remember(
    "games",
    [game, ...knownGames().filter((known) => known.token !== game.token)].slice(0, GAMES_KEPT),
  );
}

/** A secret of this browser's, by which the server knows it again at an invitation. */
export function browserKey() {
  const key = recall("key", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  remember("key", key);
  return key;
}

/**
 * This browser's seat in the game that a link leads to. All of a game's links start alike.
 * @param {string} link
 */
export function ownLink(link) {
  return knownGames().find(({ token }) => token.slice(0, 12) === link.slice(0, 12))?.token;
}
