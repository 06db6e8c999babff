// The browser that the tests drive: Chromium, or the Firefox that FIREFOX names.

const { CHROMIUM, FIREFOX } = process.env;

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
  return firefox.launch({ executablePath: FIREFOX, channel: "moz-firefox", firefoxUserPrefs });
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

/** In Firefox, Playwright's `tap` does nothing, and its `goBack` waits for a load in vain. */
function fillGaps(page) {
  const locators = Object.getPrototypeOf(page.locator("body"));
  locators.tap = locators.click;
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

export async function closeBrowsers() {
  for (const browser of started.values()) await (await browser).close();
}
