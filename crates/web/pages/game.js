// Where a game's link leads: a battle, an invitation to one, or a level of hive.

import { battlePage } from "./battle/page.js";
import { invitationPage } from "./battle/setup.js";
import { get } from "./core/api.js";
import { knownGame } from "./core/games.js";
import { hivePage } from "./hive/page.js";

/** @type {Page} */
export async function gamePage(main, signal, link) {
  /** @type {GameState | Invitation} */
  const state = await get(`games/${link}`, signal);
  if (state.kind === "invitation") return invitationPage(main, link, state);
  if (state.kind === "hive") return hivePage(main, signal, state);
  const own = state.seat === null && state.phase === "over" && knownGame(link)?.token;
  return own && own !== link ? gamePage(main, signal, own) : battlePage(main, signal, state);
}
