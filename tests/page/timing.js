// For tests/benchmarks/serve.py: prints, as JSON, the milliseconds that steps in the page take.
// Usage: node timing.js FEATURES, where 0 means the built-in catalogue.

import { launchBrowser, Workspace } from "./support.js";

const ROUNDS = 9;

/** From an event to the frame after the page has changed in `area`. */
function timeStep({ area, key, search }) {
  return new Promise((resolve) => {
    const start = performance.now();
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(document.querySelector(area), { childList: true, subtree: true });
    if (key) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    else
      Object.assign(document.querySelector("#search"), { value: search }).dispatchEvent(
        new Event("input"),
      );
  });
}

const workspace = new Workspace();
if (Number(process.argv[2]) > 0) workspace.makeModel(process.argv[2]);
const url = await workspace.serve();
const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  const times = { open: [], switch: [], move: [], search: [] };
  for (let round = 0; round < ROUNDS; round++) {
    await page.goto("about:blank");
    await page.goto(url);
    const opened = await page.waitForFunction(
      () => document.querySelector("td.chosen") && performance.now(),
    );
    times.open.push(await opened.jsonValue());
    const steps = {
      switch: { area: "#flags", key: "y" },
      move: { area: "#details", key: "End" },
      search: { area: "#rows", search: "ker" },
    };
    for (const [name, step] of Object.entries(steps)) {
      await page.waitForTimeout(600); // A user's pause, in which the other platforms arrive.
      times[name].push(await page.evaluate(timeStep, step));
    }
    await page.evaluate(() => sessionStorage.clear()); // Else the next round would have the edit.
  }
  const median = (values) => values.sort((a, b) => a - b)[(ROUNDS - 1) / 2];
  console.log(
    JSON.stringify(
      Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)])),
    ),
  );
} finally {
  await browser.close();
  await workspace.remove();
}
