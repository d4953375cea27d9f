// What the tests of the page share. A locator waits for what it names, and fails if that does not come.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser, row, Workspace } from "./support.js";

const browsers = new Map();
after(() => Promise.all([...browsers.values()].map((browser) => browser.close())));

/** A test that also fails on any error in the page, and on any request to another server. */
export function pageTest(title, body, browserName = "chromium") {
  test(title, async () => {
    if (!browsers.has(browserName)) browsers.set(browserName, await launchBrowser(browserName));
    const browser = browsers.get(browserName);
    const workspace = new Workspace();
    const faults = [];
    const permissions = browserName === "chromium" ? ["clipboard-read", "clipboard-write"] : [];
    /** Opens a browser of its own; or with `beside`, another tab of that page's. */
    const open = async (url, { beside, ...options } = {}) => {
      const context =
        beside?.context() ??
        (await browser.newContext({
          viewport: { width: 1400, height: 900 },
          permissions,
          ...options,
        }));
      const page = await context.newPage();
      page.setDefaultTimeout(Number(process.env.PAGE_TIMEOUT ?? 60_000));
      page.on("pageerror", (error) => faults.push(error));
      page.on(
        "console",
        (line) => /Content.Security/.test(line.text()) && faults.push(line.text()),
      );
      page.on(
        "request",
        (sent) => sent.url().startsWith(new URL(url).origin) || faults.push(sent.url()),
      );
      await page.goto(url);
      await page.locator("td.chosen").first().waitFor();
      return page;
    };
    try {
      await body(workspace, open);
      assert.deepEqual(faults, []);
    } finally {
      await Promise.all(browser.contexts().map((context) => context.close()));
      await workspace.remove();
    }
  });
}

export const button = (page, name) => page.getByRole("button", { name });
export const see = (page, area, text) =>
  page.locator(area).filter({ hasText: text }).first().waitFor();
export const seeGone = (page, area, text) =>
  page.locator(area).filter({ hasText: text }).first().waitFor({ state: "hidden" });
export const fragment = (page) => page.evaluate(() => location.hash);

/** Waits until the row's cell for the chosen platform has that text. */
export const seeValue = (page, id, text) => see(page, `[id="row-${id}"] td.chosen`, text);

export async function type(page, id, value) {
  await row(page, id).locator(".edit").click();
  await page.keyboard.insertText(value);
  await page.keyboard.press("Enter");
}

export async function save(page) {
  await page.click("#save");
  await see(page, "#news", /Saved\./);
}

/** The pane of that build, once it is for the requests as they are now. */
export const flagPane = (page, build) =>
  page.locator(`#flags:not([inert]) [aria-label="${build} flags"]`);

/** What the button puts on the clipboard. Empty if the page says that none are needed. */
export async function copiedFlags(page, build) {
  if ((await flagPane(page, build).textContent()).includes("No flags are needed")) return "";
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await flagPane(page, build).getByRole("button").click();
  for (;;) {
    const text = await page.evaluate(() => navigator.clipboard.readText());
    if (text) return text;
  }
}
