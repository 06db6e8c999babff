import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { downloadBy } from "./browsers.js";
import { browserTest, cell, folder, heading, press, serve } from "./support.js";

const { url } = await serve();

function terminal(words, input = "") {
  const env = { ...process.env, GRIDFRONT_HOME: join(folder, "terminal") };
  const options = { cwd: folder, env, input, encoding: "utf8", stdio: "pipe" };
  return execFileSync(process.env.GRIDFRONT, words.split(" "), options);
}

browserTest("stars and games move from the terminal to the browser, and back", async (open) => {
  terminal("play hive --level 1", terminal("hive solve 1"));
  terminal("games export out.json");
  const page = await open(url);
  await press(page, "Play now");
  await cell(page, "Enemy waters", "E5").click();
  await page.locator(".detail", { hasText: "You: E5" }).waitFor();

  await page.goto(`${url}#/replay`);
  for (const added of ["1 new game", "0 new games"]) {
    await page.getByLabel("An export").setInputFiles(join(folder, "out.json"));
    await page.getByText(added).waitFor();
  }
  const { text } = await downloadBy(page, () => press(page, "Export"));
  writeFileSync(join(folder, "back.json"), text);
  assert.match(terminal("games import back.json"), /1 game; 1 more/);
  assert.match(terminal("play classic --resume", "log\n"), /You: E5/);

  await page.goto(`${url}#/hive`);
  await heading(page, "Hive");
  await page.getByRole("button", { name: /^Level 1: .*3 stars/ }).waitFor();
});
