// The line to one game on the server: it sends moves and follows the news, through lost
// connections and restarts.

import { Refusal, get, post } from "./api.js";
import { button, pause } from "./dom.js";
import { complain, confirmFirst, toast } from "./notice.js";

const RETRY_MILLISECONDS = 700;

/** @template {GameState} State */
export class Line {
  /** @type {(state: State) => unknown} */
  onState = () => {};
  #lost = false;
  #following = false;
  #queue = Promise.resolve(true);
  /** How many moves are on their way. */
  sending = 0;

  /**
   * @param {State} state
   * @param {AbortSignal} signal closes the line
   */
  constructor(state, signal) {
    this.state = state;
    this.signal = signal;
    this.path = `games/${state.token}`;
    void this.#follow();
  }

  /** @param {State} state */
  #take(state) {
    // The answer to a move and the news of a later one can cross.
    if (this.signal.aborted || state.version < this.state.version || state.tag === this.state.tag)
      return;
    this.state = state;
    this.onState(state);
    void this.#follow();
  }

  /**
   * Repeats a request until the server answers it.
   * @param {() => Promise<State>} request
   */
  async #insist(request) {
    while (!this.signal.aborted) {
      try {
        const state = await request();
        if (this.#lost) toast("Connected again.");
        this.#lost = false;
        return this.#take(state);
      } catch (error) {
        if (this.signal.aborted) return;
        if (!(error instanceof Refusal && error.passing)) throw error;
        this.#lost = true;
        toast("The connection is lost. Your game is safe; trying again…");
        await pause(RETRY_MILLISECONDS);
      }
    }
  }

  async #follow() {
    if (this.#following) return;
    this.#following = true;
    try {
      while (
        (this.state.live || ("may_go_on" in this.state && this.state.may_go_on)) &&
        !this.signal.aborted
      ) {
        await this.#insist(() => get(`${this.path}?wait=${this.state.tag}`, this.signal));
      }
    } catch (error) {
      complain(error);
    }
    this.#following = false;
  }

  /**
   * Sends moves or an action, after those sent before. Each carries its number, so that the
   * server counts it once however often it arrives.
   * @param {{ moves: string[] } | { action: string, count?: number | null }} play
   * @returns {Promise<boolean>} whether it was accepted
   */
  send(play) {
    const attempt = async () => {
      const body = { seq: this.state.seq, ...play };
      try {
        await this.#insist(() => post(`${this.path}/moves`, body));
        return true;
      } catch (error) {
        complain(error);
        if (error instanceof Refusal && error.status === 409)
          await this.#insist(() => get(this.path)).catch(complain);
        return false;
      } finally {
        this.sending -= 1;
      }
    };
    this.sending += 1;
    return (this.#queue = this.#queue.then(attempt));
  }

  /**
   * The button for an action that the game offers.
   * @param {Action} offer
   * @param {string} kind its class
   */
  button({ action, count, label, confirm }, kind = "") {
    const send = () => this.send({ action, count });
    return button(label, () => (confirm ? confirmFirst(...confirm, send) : send()), { kind });
  }
}
