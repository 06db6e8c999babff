// A press does what was meant, once.

import assert from "node:assert/strict";

import { newGame } from "./battles.js";
import {
  browserTest,
  cell,
  centreOf,
  heading,
  holdRequests,
  press,
  serve,
  stateOf,
} from "./support.js";

const { url } = await serve();

const named = (page, name) => page.getByRole("button", { name, exact: true }).last();
const shotsOf = async (page) => (await stateOf(page)).sides[1].waters.salvos.length;

/** Presses a button twice while its request is held back, and gives the number of requests. */
async function pressTwice(page, name, pattern) {
  const release = await holdRequests(page, pattern);
  const point = await centreOf(named(page, name));
  await page.mouse.dblclick(...point);
  await page.locator("html.busy").waitFor();
  return release();
}

/** Stops the page's clock, so that two presses are a double press however slow the machine is. */
function stopClock(page) {
  return page.evaluate(() => {
    performance.now = () => 0;
    Object.defineProperty(Event.prototype, "timeStamp", { value: 0 });
  });
}

browserTest("a command on its way is shown, and is not sent again", async (open) => {
  const page = await open(url);
  assert.equal(await pressTwice(page, "Daily level", /games$/), 1);
  await page.locator(".hive-map").waitFor();
  await page.goBack();
  assert.equal(await pressTwice(page, "Play now", /games$/), 1);
  await heading(page, "Your turn");

  const release = await holdRequests(page, /moves$/);
  await cell(page, "Enemy waters", "J10").click();
  await page.locator("html.busy [aria-label='J10, aimed at']").waitFor();
  await page.waitForTimeout(450);
  await cell(page, "Enemy waters", "A10").click();
  await page.locator("#toast", { hasText: "still on its way" }).waitFor();
  assert.equal(await release(), 1);
  await page.locator(".detail", { hasText: "You: J10" }).waitFor();

  await press(page, "Resign");
  await press(page, "Resign");
  await heading(page, "wins");
  assert.equal(await pressTwice(page, "Review", /review$/), 1);
});

browserTest("the second half of a double press does not act on what comes up", async (open) => {
  const page = await open(url);
  await stopClock(page);
  const [x, y] = await centreOf(named(page, "Play now"));
  const point = [x + 55, y];
  await page.mouse.click(...point);
  await heading(page, "Your turn");
  const under = await page.evaluate(([x, y]) => document.elementFromPoint(x, y).role, point);
  assert.equal(under, "gridcell");
  await page.mouse.click(...point);
  await cell(page, "Enemy waters", "J1").click();
  await page.locator(".detail", { hasText: "You: J1" }).waitFor();
  assert.equal(await shotsOf(page), 1);

  await page.goBack();
  await newGame(page, "Classic", "Hunter");
  await named(page, "Ready").press("Enter");
  await heading(page, "Your turn");
  for (const key of ["Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await page.locator(".detail", { hasText: "You: B1" }).waitFor();
  assert.equal(await shotsOf(page), 1);
});

browserTest("a button that is drawn anew in the middle of a click still acts", async (open) => {
  const page = await open(url);
  await press(page, "Play now");
  await heading(page, "Your turn");
  await press(page, "Resign");
  await press(page, "Resign");
  await page.getByRole("link", { name: "Replay", exact: true }).click();
  await heading(page, "against");
  await page.mouse.move(...(await centreOf(named(page, "Play"))));
  await page.mouse.down();
  await page.keyboard.press(",");
  await page.mouse.up();
  await page.locator(".detail", { hasText: "resigned" }).waitFor();
});
