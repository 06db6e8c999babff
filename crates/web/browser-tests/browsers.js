// The browser that the tests drive: Chromium, or the Firefox that FIREFOX names.

import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

const { CHROMIUM, FIREFOX } = process.env;
const downloadsPath = mkdtempSync(join(tmpdir(), "gridfront-downloads-"));

/** The browsers that are running, or starting, by what they were started for. */
const started = new Map();

function once(purpose, start) {
  if (!started.has(purpose)) started.set(purpose, start());
  return started.get(purpose);
}

async function startChromium() {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
}

// An ordinary Firefox, driven by WebDriver BiDi. From 1.65 on, Playwright sends it a command that
// Firefox 153 does not know, `emulation.setMediaFeaturesOverride`, so an older one drives it.
async function startFirefox(reducedMotion) {
  const { firefox } = await import("playwright-for-firefox");
  const firefoxUserPrefs = {
    "ui.prefersReducedMotion": Number(reducedMotion === "reduce"),
    // Headless, it would say that there is no mouse. These are the bits for "fine" and "hover".
    "ui.primaryPointerCapabilities": 6,
  };
  return firefox.launch({
    executablePath: FIREFOX,
    channel: "moz-firefox",
    firefoxUserPrefs,
    downloadsPath,
  });
}

/** One person's browser, with Playwright's options for a context. */
export async function newContext(options) {
  const browser = await (FIREFOX
    ? once(options.reducedMotion, () => startFirefox(options.reducedMotion))
    : once("all", startChromium));
  const context = await browser.newContext(options);
  if (FIREFOX) context.on("page", fillGaps);
  return context;
}

/**
 * In Firefox, Playwright's `tap` does nothing, its `fill` adds to a number that is there, and its
 * `goBack` waits for a load in vain.
 */
function fillGaps(page) {
  const locators = Object.getPrototypeOf(page.locator("body"));
  locators.tap = locators.click;
  locators.fillAsGiven ??= locators.fill;
  locators.fill = async function (text) {
    await this.press("ControlOrMeta+a");
    await this.press("Backspace");
    await this.fillAsGiven(text);
  };
  page.goBack = () =>
    page.evaluate(async () => {
      history.back();
      await new Promise((arrived) => addEventListener("hashchange", arrived, { once: true }));
    });
}

/** Makes a page light or dark. Firefox cannot be told that the system is, so there the page is. */
export function setColorScheme(page, colorScheme) {
  if (!FIREFOX) return page.emulateMedia({ colorScheme });
  return page.evaluate((scheme) => {
    document.documentElement.style.colorScheme = scheme === "dark" ? scheme : "";
  }, colorScheme);
}

/** The name and the text of the file that `act` downloads. */
export async function downloadBy(page, act) {
  if (!FIREFOX) {
    const [download] = await Promise.all([page.waitForEvent("download"), act()]);
    return {
      name: download.suggestedFilename(),
      text: readFileSync(await download.path(), "utf8"),
    };
  }
  // Firefox tells its driver nothing of a file that the page has made. It is empty until it is whole.
  await act();
  const isWhole = (name) => !name.endsWith(".part") && statSync(join(downloadsPath, name)).size > 0;
  let name;
  while (!page.isClosed() && !(name = readdirSync(downloadsPath).find(isWhole))) await pause(50);
  const text = readFileSync(join(downloadsPath, name), "utf8");
  rmSync(join(downloadsPath, name));
  return { name, text };
}

export async function closeBrowsers() {
  for (const browser of started.values()) await (await browser).close();
  rmSync(downloadsPath, { recursive: true, force: true });
}
