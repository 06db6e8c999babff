import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { newGame, sweep } from "./battles.js";
import { audit, browserTest, folder, gridfront, heading, press, serve } from "./support.js";

async function run(words) {
  const child = gridfront(...words);
  child.stdout.resume();
  assert.deepEqual(await once(child, "exit"), [0, null], child.log);
}

const ODD_NAME = "Zoë & <i>co #1";
const LEAGUE =
  "league run class --game classic --out class.db --games 8 --seed 1 --jobs 1 --unconfined --move-ms 20000 --enter hunter,captain,random".split(
    " ",
  );

await run(["bot", "new", "python", "class/ada"]);
await run(["bot", "new", "python", `class/${ODD_NAME}`]);
await run(LEAGUE);
const { url } = await serve(["--league", "class.db", "--bots", "class", "--unconfined"]);

browserTest("the standings follow the league, and lead to each bot and each game", async (open) => {
  const page = await open(url);
  await page.getByRole("link", { name: "League" }).click();
  await page.getByText("5 bots, 80 games").waitFor();
  assert.match(await page.locator(".standings tbody th").first().textContent(), /captain|hunter/);

  writeFileSync(join(folder, "class/late.py"), "print('hello', flush=True)\nwhile input(): pass\n");
  await run(LEAGUE);
  await page.getByText("6 bots, 120 games").waitFor();
  await audit(page, "league");
  await press(page, "Projector");
  await audit(page, "projector");

  await page.locator(".standings").getByRole("link", { name: "late" }).click();
  await page.locator(".reasons", { hasText: "hello" }).waitFor();
  await audit(page, "bot");
  await page.goBack();
  await page
    .locator(".cross")
    .getByRole("link", { name: `${ODD_NAME} against captain` })
    .click();
  await heading(page, `${ODD_NAME} against captain`);
  await page.getByRole("link", { name: "Game 2 against captain" }).click();
  await press(page, "Play");
  await page.locator(".position", { hasText: /^Shot [2-9] of/ }).waitFor();
  await page.getByLabel("Position in the game").press("End");
  await page.locator(".detail", { hasText: /won in \d+ shots/ }).waitFor();
  await audit(page, "replay-league");
});

browserTest("a bot of the class is played to the end", async (open) => {
  const page = await open(url);
  await newGame(page, "Fleet", ODD_NAME);
  await press(page, "Ready");
  await heading(page, "Your turn");
  await sweep(page);
  await page.locator(".detail", { hasText: /won in \d+ shots/ }).waitFor();
});
