// What this browser remembers: settings, hive stars and the links to its games.

const PREFIX = "gridfront.1.";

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

/** A secret of this browser's, by which the server knows it again at an invitation. */
export function browserKey() {
  const key = recall("key", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  remember("key", key);
  return key;
}
