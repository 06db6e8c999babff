// What this browser keeps of the workshop: drafts, versions and passes. docs/formats.md has the form.

const KEY = "gridfront.workshop";
const VERSION = 1;
/** Of the five million or so that a browser allows a site. */
const MOST_CHARACTERS = 1_500_000;

/**
 * @typedef {object} Version
 * @property {import("./sandbox.js").Bot} bot
 * @property {string} time
 * @property {string} note what came of it, or why it was kept
 * @property {boolean} passed whether it was the first to pass a challenge
 *
 * @typedef {object} Kept
 * @property {number} version
 * @property {Language} language
 * @property {string} challenge
 * @property {Partial<Record<Language, import("./sandbox.js").Bot>>} drafts
 * @property {Record<string, number>} passes the best mean, by challenge
 * @property {Version[]} versions the newest first
 */

/** @returns {Kept} */
function nothing() {
  return {
    version: VERSION,
    language: "python",
    challenge: "",
    drafts: {},
    passes: {},
    versions: [],
  };
}

export class Storage {
  kept = nothing();
  /** Why changes are not being kept, if they are not. */
  trouble = "";

  constructor() {
    this.#read();
  }

  /** @returns {boolean} whether what is stored may be written over */
  #read() {
    try {
      const stored = JSON.parse(localStorage.getItem(KEY) ?? "null") ?? this.kept;
      if (stored.version !== VERSION)
        throw new Error(`it has version ${stored.version}, and this page reads ${VERSION}`);
      // After a failed write, this tab has what the browser lacks.
      if (!this.trouble) this.kept = { ...nothing(), ...stored };
      return true;
    } catch (error) {
      const why = error instanceof Error ? error.message : error;
      this.trouble = `The workshop's storage cannot be read (${why}), so download your bot to keep it.`;
      return false;
    }
  }

  /** @param {(kept: Kept) => unknown} change applied to the latest state, which may be another tab's */
  change(change) {
    const isWritable = this.#read();
    change(this.kept);
    if (!isWritable) return;
    try {
      localStorage.setItem(KEY, JSON.stringify(this.kept));
      this.trouble = "";
    } catch {
      this.trouble = "This browser's storage is full or off, so download your bot to keep it.";
    }
  }

  /**
   * Keeps a version, or changes the note on the one with the same text.
   * @param {import("./sandbox.js").Bot} bot
   * @param {{ note: string, passed?: boolean, isResult?: boolean }} about only a result replaces a note
   */
  keep(bot, { note, passed = false, isResult = false }) {
    this.change(({ versions }) => {
      const same = versions.find((version) => version.bot.source === bot.source);
      if (!same) versions.unshift({ bot, time: new Date().toISOString(), note, passed });
      else if (isResult && (passed || !same.passed)) Object.assign(same, { note, passed });
      let size = versions.reduce((sum, version) => sum + version.bot.source.length, 0);
      for (let index = versions.length - 1; index > 0 && size > MOST_CHARACTERS; index--)
        if (!versions[index].passed) size -= versions.splice(index, 1)[0].bot.source.length;
    });
  }
}
