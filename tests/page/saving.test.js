// Save changes only what was changed in the page, and no such change is lost before that.

import assert from "node:assert/strict";

import { Builds } from "./builds.js";
import { button, copiedFlags, pageTest, save, see, seeValue, type } from "./harness.js";
import { reasonFor, setSwitch } from "./support.js";

const requests = (workspace) =>
  [...workspace.read("tfconfig.local.yaml").matchAll(/^ {2}(\w+: .*)$/gm)]
    .map((found) => found[1])
    .sort();

pageTest("Back undoes its step, and nothing that a command saved", async (workspace, open) => {
  const page = await open(await workspace.serve());
  await setSwitch(page, "aws", "off");
  await setSwitch(page, "gcp", "off");
  workspace.tfconfig("enable", "numa");
  await reasonFor(page, "numa", "on");
  await page.goBack();
  await reasonFor(page, "gcp", "on");
  await save(page);
  assert.deepEqual(requests(workspace), ["aws: off", "numa: on"]);

  await page.goForward();
  await reasonFor(page, "gcp", "off");
  await save(page);
  workspace.tfconfig("enable", "aws");
  await seeValue(page, "aws", "you asked for it");
  await page.reload();
  await reasonFor(page, "gcp", "off");
  await page.goBack();
  await reasonFor(page, "gcp", "on");
  await page.goBack();
  await save(page);
  assert.deepEqual(requests(workspace), ["aws: on", "numa: on"]);
});

pageTest("an old URL changes only what it names", async (workspace, open) => {
  workspace.copyExample("greeter");
  const url = await workspace.serve();
  const first = await open(url);
  await setSwitch(first, "shout", "on");
  const old = await first.evaluate(() => location.href);
  workspace.tfconfig("enable", "frame");

  const page = await open(old, { beside: first });
  await see(page, "#news", "also asked for here, which stays: frame: on");
  await save(page);
  assert.deepEqual(requests(workspace), ["frame: on", "shout: on"]);

  await page.goto("about:blank");
  await page.goto(old);
  await button(page, "Show the link alone").click();
  await reasonFor(page, "frame", "off");
  const builds = new Builds(workspace);
  assert.equal(
    builds.cmake("greeter", await copiedFlags(page, "CMake")),
    "HELLO!\nbuilt with: shout\n",
  );
  assert.deepEqual(requests(workspace), ["frame: on", "shout: on"]);
});

pageTest("a link in the same tab keeps what is not saved", async (workspace, open) => {
  workspace.copyExample("packer");
  const page = await open(await workspace.serve());
  await type(page, "block_size", "99");
  for (const [word, shown] of [
    ["no", /^false/],
    ["1", /^true/],
    ["maybe", /cannot assume/],
  ]) {
    await page.evaluate((link) => (location.hash = link), `#assume=has_zlib=${word}`);
    await seeValue(page, "has_zlib", shown);
    await seeValue(page, "block_size", /^99/);
  }
  await type(page, "block_size", "auto");
  await seeValue(page, "block_size", /^4096/);
});

pageTest("a request waits for a feature that is away", async (workspace, open) => {
  const whole = "features: {a: {}, b: {}, c: {}}\n";
  workspace.write("tfconfig.yaml", whole);
  workspace.tfconfig("enable", "c");
  const page = await open(await workspace.serve());
  await setSwitch(page, "a", "on");
  await setSwitch(page, "b", "on");
  await setSwitch(page, "c", "auto");
  workspace.write("tfconfig.yaml", "features: {a: {}}\n");
  await see(page, "#news", /: b, c\. Your request waits/);
  await save(page);
  await page.reload();
  await see(page, "#news", "Your request waits");
  workspace.write("tfconfig.yaml", whole);
  await reasonFor(page, "b", "on");
  await reasonFor(page, "c", "off");
  await save(page);
  assert.deepEqual(requests(workspace), ["a: on", "b: on"]);
});

pageTest("changes outlast a restart of the server", async (workspace, open) => {
  workspace.write(
    "tfconfig.yaml",
    "features: {a: {}}\nsettings: {x: {builds: []}, y: {builds: []}}\n",
  );
  workspace.tfconfig("set", "y=old");
  const url = await workspace.serve();
  const [page, other] = [await open(url), await open(url)];
  await setSwitch(page, "a", "on");
  await type(page, "y", " ");
  await type(other, "x", "typed");
  await workspace.stopServer();
  await see(page, "#problems", "does not answer");
  const again = await workspace.serve(`--port=${new URL(url).port}`);
  await see(page, "#save", "No token to save");

  // The new URL is opened in another tab, or in the same.
  await open(again, { beside: page });
  await page.bringToFront();
  await button(page, "Save 2 changes").click();
  await see(page, "#news", /Saved\./);
  await other.goto(again);
  await button(other, "Save 1 change").click();
  await see(other, "#news", /Saved\./);
  assert.deepEqual(requests(workspace), ["a: on", "x: typed"]);
});

pageTest("what is changed during a save is still to be saved", async (workspace, open) => {
  const page = await open(await workspace.serve());
  await setSwitch(page, "aws", "off");
  await setSwitch(page, "gcp", "off");
  const held = new Promise((resolve) => page.route("**/v1/save", resolve, { times: 1 }));
  await page.click("#save");
  const route = await held;
  await see(page, "#save", "Saving…");
  await setSwitch(page, "aws", "auto");
  await setSwitch(page, "hdfs", "off");
  await route.continue();
  await see(page, "#save", "Save 2 changes");
  assert.deepEqual(requests(workspace), ["aws: off", "gcp: off"]);
  assert.doesNotMatch(await page.textContent("#news"), /Saved\./);
  await save(page);
  assert.deepEqual(requests(workspace), ["gcp: off", "hdfs: off"]);
});
