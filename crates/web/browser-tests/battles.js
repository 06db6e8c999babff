// Playing Battleship through its page.

import { heading, press, stateOf } from "./support.js";

export async function newGame(page, title, opponent, name = "") {
  await press(page, title);
  await page.getByRole("radio", { name: opponent }).check();
  await page.getByLabel("Your name").fill(name);
  await press(page, "Place your fleet");
  await heading(page, "Place your fleet");
  await placed(page);
}

export function placed(page) {
  return page.locator("button:not([aria-disabled])", { hasText: "Ready" }).waitFor();
}

/**
 * Plays turns, or the whole game, by clicking cells that nothing is known of. The clicks are made
 * from inside the page, where a whole game takes a second or two.
 */
export function sweep(page, turns = 600) {
  return page.evaluate(async (turns) => {
    const until = async (condition) => {
      for (let tries = 0; !condition(); tries++) {
        if (tries > 10_000)
          throw new Error(`stuck at: ${document.querySelector("h1").textContent}`);
        await new Promise((resume) => setTimeout(resume, 2));
      }
    };
    const panel = document.querySelector(".panel");
    const isOver = () => Boolean(document.querySelector("a[download]"));
    const fired = () => document.querySelectorAll(".log td:nth-child(2) b").length;
    const open = () => panel.querySelector("[data-state=open]");
    for (let turn = 0; turn < turns; turn++) {
      await until(() => isOver() || panel.matches(".armed"));
      if (isOver()) return;
      const before = fired();
      for (let layer = 0; !open(); layer++) panel.querySelectorAll(".layers button")[layer].click();
      do open().click();
      while (panel.querySelector(".fire[aria-disabled]"));
      panel.querySelector(".fire")?.click();
      await until(() => fired() > before);
    }
  }, turns);
}

/** The cells of a page's own fleet, by label. */
export async function ownCells(page) {
  const { sides, seat } = await stateOf(page);
  return sides[seat].waters.craft
    .flatMap(({ cells }) => cells)
    .map(([x, y]) => `${String.fromCharCode(65 + x)}${y + 1}`);
}
