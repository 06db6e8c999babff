// Nothing that a browser has is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { newGame } from "./battles.js";
import { audit, browserTest, heading, labels, press, serve, stateOf } from "./support.js";

const { url } = await serve();

async function start(wish, server = url) {
  const headers = { "content-type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(wish) };
  return (await (await fetch(`${server}api/games`, request)).json()).token;
}

async function listed(page) {
  await page.getByRole("link", { name: "Games", exact: true }).click();
  await heading(page, "Games and replays");
  return page.locator(".game-list a").allTextContents();
}

function store(page, entries) {
  return page.evaluate((all) => Object.assign(localStorage, all) && null, entries);
}

browserTest("what the first release stored opens whole", async (open) => {
  const siege = await start({ game: "hive", level: "siege" });
  const sample = readFileSync(join(import.meta.dirname, "storage-1.json"), "utf8")
    .replaceAll("BATTLE", await start({ game: "classic" }))
    .replace("SIEGE", siege);
  const page = await open(url);
  await store(page, JSON.parse(sample));
  await page.reload();
  await page.getByText("Your best is 25 turns").waitFor();
  await page.getByText("You have 3 of").waitFor();
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  await press(page, "Siege");
  await heading(page, "Siege");
  assert.ok(page.url().endsWith(siege));
  await page.goBack();
  await page.getByRole("link", { name: "Classic against Hunter" }).click();
  await page.locator(".dock button", { hasText: "Carrierat C4" }).waitFor();
  await page.goBack();
  await press(page, "Classic");
  assert.equal(await page.getByLabel("Your name").inputValue(), "Ada");
  assert.ok(await page.getByRole("radio", { name: "Captain" }).isChecked());
});

browserTest("every game is listed and told apart, until it is removed or expires", async (open) => {
  const server = await serve(["--store", "own.db"]);
  const page = await open(server.url);
  const games = [];
  for (let count = 0; count < 30; count++) {
    const token = await start({ game: "classic" }, server.url);
    games.push({ token, title: "Classic against Hunter", note: "Place your fleet", over: false });
  }
  await store(page, { "gridfront.1.games": JSON.stringify(games) });
  await newGame(page, "Fleet", "Hunter");
  const [layout, address] = [await labels(page, "Your waters"), page.url()];
  await page.goBack();
  await newGame(page, "Classic", "Hunter");
  await page.goto(address);
  await page.locator(".dock button", { hasText: "Carrierat" }).waitFor();
  await page.locator(".eyebrow", { hasText: "Fleet" }).waitFor();
  assert.deepEqual(await labels(page, "Your waters"), layout);

  assert.equal(new Set(await listed(page)).size, 32);
  await audit(page, "games");
  await press(page, "Remove game 32");
  await press(page, "Remove");
  await page.getByText("Game 32").waitFor({ state: "detached" });

  await server.kill();
  const stranger = await serve(["--store", "other.db"], new URL(server.url).port);
  await page.reload();
  assert.equal((await listed(page)).length, 0);
  await stranger.kill();
  await server.restart();
  await page.reload();
  assert.equal((await listed(page)).length, 31);
});

browserTest("a finished level stays in the list after an undo", async (open) => {
  const page = await open(`${url}#/hive`);
  await press(page, "Play level 1");
  await page.locator(".hive-map").waitFor();
  while (!(await page.locator(".ending").count())) {
    await page.keyboard.press("W");
    await page.locator("html:not(.busy)").waitFor();
  }
  await page.keyboard.press("u");
  await page.locator(".ending").waitFor({ state: "detached" });
  const [unfinished, finished, ...others] = await listed(page);
  assert.match(`${unfinished} | ${finished}`, /Turn \d.* \| .*Lost on turn/);
  assert.deepEqual(others, []);
  await page.getByRole("link", { name: "Lost on turn" }).click();
  await page.getByLabel("Position in the game").press("End");
  await page.locator(".detail", { hasText: "Lost on turn" }).waitFor();
});

browserTest("the daily level outlasts a failed request, and changes at midnight", async (open) => {
  const page = await open(url);
  await press(page, "Daily level");
  await page.locator(".hive-map").waitFor();
  const [address, { view }] = [page.url(), await stateOf(page)];
  await page.goBack();
  await page.evaluate(() => {
    const send = fetch;
    window.fetch = async (path, options) => {
      if (!window.failed && /games\/\w+$/.test(path)) throw (window.failed = new TypeError());
      const answer = await send(path, options);
      const isLate = window.tomorrow && path.endsWith("catalog");
      return isLate ? Response.json({ ...(await answer.json()), today: window.tomorrow }) : answer;
    };
  });
  await press(page, "Daily level");
  await page.locator("#toast", { hasText: "cannot be reached" }).waitFor();
  await press(page, "Daily level");
  await heading(page, view.name);
  assert.equal(page.url(), address);

  await page.goBack();
  await page.getByText("Today is").waitFor();
  await page.evaluate(() => {
    window.tomorrow = "2099-01-01";
    Date.prototype.toISOString = () => "2099-01-01T00:00:01.000Z";
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await page.getByText("Today is 2099-01-01").waitFor();
  await press(page, "Daily level");
  await page.locator(".hive-map").waitFor();
  assert.notEqual(page.url(), address);
});
