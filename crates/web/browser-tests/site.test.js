// What only the site does. With ON_SITE set, the tests of the games run against it too.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { audit, browserTest, cell, heading, hostSite, labels, press } from "./support.js";

async function shoot(page, label) {
  await cell(page, "Enemy waters", label).click();
  await page.locator(".detail", { hasText: `You: ${label} ` }).waitFor();
  await page.locator(".panel.armed").waitFor();
}

const isKept = (page) => page.getByText("works offline too").waitFor();

browserTest("two clicks fire a shot, and the game outlasts a reload and the host", async (open) => {
  const host = await hostSite();
  const page = await open(host.url);
  assert.doesNotMatch(await page.locator("body").innerText(), /friend|League/);
  await press(page, "Play now");
  await shoot(page, "E5");
  await isKept(page);
  await audit(page, "site");
  const libraries = host.requests().filter((path) => path.includes("libraries/"));
  assert.deepEqual(
    new Set(libraries.map((path) => path.split("/").at(-1))),
    new Set(["engine.wasm", "idb.js"]),
  );

  const boards = async () => [
    await labels(page, "Enemy waters"),
    await labels(page, "Your waters"),
  ];
  const before = await boards();
  await host.kill();
  await page.reload();
  await heading(page, "Your turn");
  assert.deepEqual(await boards(), before);
  await shoot(page, "F6");
  assert.equal(await page.getByRole("button", { name: "Share" }).count(), 0);

  await page.getByRole("link", { name: "Hive", exact: true }).click();
  await press(page, "Play level 1");
  await page.locator(".hive-map").waitFor();
  await page.keyboard.press("i");
  await page.locator(".banner", { hasText: "Hint:" }).waitFor();
});

browserTest(
  "a new release is offered once it is whole, and the game goes on",
  async (open) => {
    const host = await hostSite();
    const page = await open(host.url);
    await press(page, "Play now");
    await shoot(page, "E5");
    await isKept(page);

    const [script, list] = ["core/words.js", "service-worker.js"].map((path) =>
      join(host.folder, path),
    );
    const [old, addition] = [readFileSync(script), "window.release = 2;\n"];
    const hash = (text) => createHash("sha256").update(text).digest("base64");
    writeFileSync(list, readFileSync(list, "utf8").replace(hash(old), hash(old + addition)));
    const update = () =>
      page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update().catch(() => {});
        while (registration.installing) await new Promise((resume) => setTimeout(resume, 20));
        return Boolean(registration.waiting);
      });
    assert.equal(await update(), false, "a release that is half uploaded");
    appendFileSync(script, addition);
    assert.equal(await update(), true);

    await page.reload();
    await heading(page, "Your turn");
    assert.equal(await page.evaluate(() => window.release), undefined);
    await audit(page, "site-update");
    await Promise.all([page.waitForEvent("load"), press(page, "Use it now")]);
    await heading(page, "Your turn");
    assert.equal(await page.evaluate(() => window.release), 2);
    await shoot(page, "F6");
    assert.match(await page.locator(".log").innerText(), /E5/);
  },
  /integrity|SRI/,
);

browserTest("of two moves that two tabs make at once, one counts", async (open) => {
  const first = await open((await hostSite()).url);
  await press(first, "Play now");
  await shoot(first, "A1");
  const second = await first.context().newPage();
  await second.goto(first.url());
  await shoot(second, "B1");

  const aim = (page, seq, x) =>
    page.evaluate(
      async ([seq, x]) => {
        const { post } = await import(new URL("core/api.js", location.href));
        const path = `games/${location.hash.split("/").at(-1)}/moves`;
        const moves = [`shoot ${x} ${seq}`];
        return post(path, { seq, moves }).then(
          () => 200,
          ({ status }) => status,
        );
      },
      [seq, x],
    );
  for (let seq = 2; seq < 7; seq++) {
    const statuses = await Promise.all([aim(first, seq, 0), aim(second, seq, 1)]);
    assert.deepEqual(statuses.sort(), [200, 409]);
  }
  await cell(first, "Enemy waters", "J10").click();
  await first.locator(".log td", { hasText: /[AB]7/ }).first().waitFor();
  await shoot(first, "J9");
});

browserTest("with storage full or refused, the page says so and play goes on", async (open) => {
  const page = await open((await hostSite()).url);
  const warning = page.getByText("storage is full or turned off");
  await press(page, "Play now");
  await shoot(page, "A1");
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.makeRoom = () => (IDBObjectStore.prototype.put = put);
    // A full database takes the request, and then gives the transaction up.
    IDBObjectStore.prototype.put = function (...given) {
      const request = put.apply(this, given);
      this.transaction.abort();
      return request;
    };
  });
  await shoot(page, "B2");
  await warning.waitFor();
  await shoot(page, "C3");
  await page.evaluate(() => window.makeRoom());
  await shoot(page, "D4");
  await warning.waitFor({ state: "detached" });
  await page.reload();
  await heading(page, "Your turn");
  assert.equal(await page.locator(".log td:nth-child(2) b").count(), 4);

  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("The user has blocked storage.", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
    Object.defineProperty(navigator, "serviceWorker", { get });
  });
  await page.getByRole("link", { name: "Gridfront" }).click();
  await page.reload();
  await press(page, "Play now");
  await shoot(page, "E5");
  await warning.waitFor();
  await audit(page, "site-unsaved");
});

browserTest("a move does not wait for the coach", async (open) => {
  const page = await open((await hostSite()).url);
  await press(page, "Play now");
  await shoot(page, "A1");
  await page.evaluate(async () => {
    const { postMessage } = Worker.prototype;
    // The thread that is asked for a review never finishes it.
    await new Promise((asked) => {
      Worker.prototype.postMessage = function (message) {
        if (message.path?.endsWith("review")) asked((this.isBusy = true));
        if (!this.isBusy) postMessage.call(this, message);
      };
      const review = `games/${location.hash.split("/").at(-1)}/review`;
      import(new URL("core/api.js", location.href)).then(({ get }) => get(review));
    });
  });
  await shoot(page, "B2");
  await page.keyboard.press("i");
  await page.locator(".heat-best").waitFor();
});
