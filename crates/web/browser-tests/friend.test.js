import assert from "node:assert/strict";
import { createServer, request } from "node:http";
import { once } from "node:events";

import { newGame, ownCells, placed, sweep } from "./battles.js";
import { audit, browserTest, cell, heading, labels, press, serve } from "./support.js";

const MARKUP = "<img src=x> & <b>Bo";

async function accept(open, host, name) {
  const guest = await open(await host.getByLabel("Invite your friend").inputValue());
  await guest.getByLabel("Your name").fill(name);
  return guest;
}

async function sitDown(host, guest) {
  await press(guest, "Take the seat");
  await placed(guest);
  await Promise.all([press(host, "Ready"), press(guest, "Ready")]);
  await heading(host, "Your turn");
}

browserTest(
  "two browsers play across a reload and a killed server, and a spectator sees nothing hidden",
  async (open) => {
    const server = await serve();
    const host = await open(server.url);
    await newGame(host, "Classic", "A friend", "Ada");
    const guest = await accept(open, host, MARKUP);
    await heading(guest, "Ada challenges you to Classic");
    await audit(guest, "invitation");
    await sitDown(host, guest);
    await host.getByRole("heading", { name: `${MARKUP}'s fleet` }).waitFor();

    await press(host, "Share");
    const spectator = await open(await host.getByLabel("Spectator link").inputValue());
    await host.keyboard.press("Escape");

    const targets = await ownCells(guest);
    const exchange = async (label) => {
      await heading(host, "Your turn");
      await cell(host, "Enemy waters", label).click();
      await sweep(guest, 1);
    };
    for (const label of targets.slice(0, 3)) await exchange(label);
    const before = await labels(guest, "Your waters");
    await guest.reload();
    await heading(guest, "Ada is aiming");
    assert.deepEqual(await labels(guest, "Your waters"), before);

    // This shot is made while the server is down, and must count once when it is back.
    await heading(host, "Your turn");
    await server.kill();
    await cell(host, "Enemy waters", targets[3]).click();
    await host.locator("#toast", { hasText: "connection is lost" }).waitFor();
    await server.restart();
    await sweep(guest, 1);
    for (const label of targets.slice(4, -1)) await exchange(label);

    await spectator.locator(".log tbody tr").nth(15).waitFor();
    assert.equal(await spectator.locator(".board .craft").count(), 0);
    await audit(spectator, "spectator");

    await heading(host, "Your turn");
    await cell(host, "Enemy waters", targets.at(-1)).click();
    await host.locator(".detail", { hasText: "You won in 17 shots" }).waitFor();
    await Promise.all([heading(guest, "Ada wins"), heading(spectator, "Ada wins")]);
    assert.equal(await spectator.locator(".board .craft").count(), 10);

    await press(guest, "Rematch");
    await host.locator(".banner", { hasText: "wants a rematch" }).waitFor();
    await press(host, "Rematch");
    for (const page of [host, guest]) await placed(page).then(() => press(page, "Ready"));
    await heading(guest, "Your turn");
    await press(guest, "Stop");
    await press(guest, "Offer to stop");
    await press(host, "Accept");
    await heading(guest, "A draw");
  },
  /net::ERR_/,
);

browserTest(
  "behind a proxy, a friend joins by its address, leaves, and the game is claimed",
  async (open) => {
    const proxy = createServer((asked, answer) => {
      const { method, headers } = asked;
      const onward = request(
        server.url + asked.url.replace("/class/", ""),
        { method, headers },
        (reply) => {
          reply.pipe(answer.writeHead(reply.statusCode, reply.headers));
        },
      );
      asked.pipe(onward).on("error", () => answer.destroy());
      answer.on("close", () => onward.destroy());
    });
    await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
    const address = `http://127.0.0.1:${proxy.address().port}/class/`;
    const server = await serve(["--public-url", address, "--claim-after", "5"]);

    const host = await open(address);
    await newGame(host, "Classic", "A friend");
    assert.ok(
      (await host.getByLabel("Invite your friend").inputValue()).startsWith(`${address}#/game/`),
    );
    assert.ok(
      await host
        .getByAltText("QR code")
        .evaluate((code) => code.decode().then(() => code.naturalWidth)),
    );
    await audit(host, "invite");
    const guest = await accept(open, host, "Bo");
    await sitDown(host, guest);

    await guest.goto("about:blank");
    await host.locator(".banner", { hasText: /Bo has (been )?gone/ }).waitFor();
    await press(host, "Claim the game");
    await host.locator(".detail", { hasText: "Bo forfeited: left the game" }).waitFor();
  },
);
