// Where a game's link leads: a battle, an invitation to one, or a level of hive.

import { battlePage } from "./battle/page.js";
import { invitationPage } from "./battle/setup.js";
import { Refusal, get } from "./core/api.js";
import { forgetGame, ownLink } from "./core/memory.js";
import { hivePage } from "./hive/page.js";

/** @type {Page} */
export async function gamePage(main, signal, link) {
  try {
    /** @type {GameState | Invitation} */
    const state = await get(`games/${link}`, signal);
    if (state.kind === "invitation") return invitationPage(main, link, state);
    const own =
      state.kind === "battle" && state.seat === null && state.phase === "over" && ownLink(link);
    if (own && own !== link) return await gamePage(main, signal, own);
    return state.kind === "hive"
      ? hivePage(main, signal, state)
      : await battlePage(main, signal, state);
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) forgetGame(link);
    throw error;
  }
}
