// The page says only what is true now.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { Builds } from "./builds.js";
import { button, copiedFlags, flagPane, pageTest, save, see, seeGone, type } from "./harness.js";
import { reasonFor, row, setSwitch } from "./support.js";

pageTest("the flags overrule what is saved", async (workspace, open) => {
  workspace.copyExample("greeter");
  workspace.write(".bazelrc", `${workspace.read(".bazelrc")}try-import %workspace%/user.rc\n`);
  workspace.tfconfig("enable", "frame");
  workspace.tfconfig("disable", "polite");
  const builds = new Builds(workspace);
  const page = await open(await workspace.serve());
  const assertBothHave = async (features) => {
    const expected = new RegExp(`built with: ${features}\n$`);
    assert.match(builds.cmake("greeter", await copiedFlags(page, "CMake")), expected);
    assert.match(builds.bazel("greeter", await copiedFlags(page, "Bazel")), expected);
  };
  await setSwitch(page, "frame", "auto");
  await setSwitch(page, "polite", "auto");
  await reasonFor(page, "polite", "on");
  await assertBothHave("polite");

  // So they do local files that have fallen behind, and a line of the user's own.
  workspace.write("user.rc", "build --config=shout\n");
  workspace.write("tfconfig.local.yaml", "format: 1\n");
  await see(page, "#show-warnings", "1 warning");
  await assertBothHave("polite");

  workspace.write("user.rc", "");
  await save(page);
  assert.deepEqual([await copiedFlags(page, "Bazel"), await copiedFlags(page, "CMake")], ["", ""]);
  await assertBothHave("polite");
});

pageTest("it says so where no flags would do", async (workspace, open) => {
  workspace.write(
    "tfconfig.yaml",
    `features: {fast: {bazel: {enable: {options: [--copt=-O3]}}}}
settings: {hint: {builds: [], cmake: {HINT: "\${value}"}}}
`,
  );
  workspace.write(
    ".bazelrc",
    "import %workspace%/tfconfig/features.bazelrc\ntry-import %workspace%/.tf_configure.bazelrc\n",
  );
  workspace.tfconfig("generate");
  workspace.tfconfig("enable", "fast");
  workspace.tfconfig("set", "hint=it's");
  const page = await open(await workspace.serve());
  await type(page, "hint", "a b");
  assert.equal(await copiedFlags(page, "CMake"), "-DENABLE_FAST=ON '-DHINT=a b'");
  await type(page, "hint", " ");
  await setSwitch(page, "fast", "auto");
  await reasonFor(page, "fast", "off");
  assert.match(await flagPane(page, "Bazel").textContent(), /No flag takes back the options.*fast/);
  assert.match(await flagPane(page, "CMake").textContent(), /No flag takes back.*hint/);

  workspace.write("tfconfig.yaml", "features: {a: {}}\noutputs: {cmake: false}\n");
  await seeGone(page, "#flags section", "CMake");
});

pageTest("a save and a warning are told while they hold", async (workspace, open) => {
  workspace.copyExample("greeter");
  const page = await open(await workspace.serve());
  await setSwitch(page, "shout", "on");
  await save(page);
  workspace.tfconfig("reset", "shout");
  await seeGone(page, "#news", /Saved\./);
  await save(page);
  workspace.write(".tf_configure.cmake", `${workspace.read(".tf_configure.cmake")}# Edited.\n`);
  await seeGone(page, "#news", /Saved\./);
  await see(page, "#show-warnings", "1 warning");
  await save(page);
  await page.locator("#show-warnings").waitFor({ state: "hidden" });

  workspace.write(
    "tfconfig.yaml",
    workspace.read("tfconfig.yaml").replace("features:\n", "features:\n  extra:\n"),
  );
  await see(page, "#show-warnings", /\d warnings/);
  workspace.tfconfig("generate");
  await page.locator("#show-warnings").waitFor({ state: "hidden" });
});

pageTest("what a save warns of goes when it is mended", async (workspace, open) => {
  workspace.write("tfconfig.yaml", "features: {a: {}}\n");
  execFileSync("git", ["init", "-q", workspace.root]);
  const page = await open(await workspace.serve());
  await save(page);
  await see(page, "#news", "git would commit");
  workspace.write(".gitignore", "tfconfig.local.yaml\n.tf_configure.*\n");
  await seeGone(page, "#news", "git would commit");
});

pageTest("a server that hangs is seen to, and nothing is lost", async (workspace, open) => {
  const page = await open(await workspace.serve());
  await flagPane(page, "Bazel").waitFor();
  workspace.server.kill("SIGSTOP");
  await setSwitch(page, "aws", "off");
  assert.equal(await flagPane(page, "Bazel").count(), 0);
  await see(page, "#news", "Waiting for the server");
  await see(page, "#problems", "does not answer");
  workspace.server.kill("SIGCONT");
  await reasonFor(page, "aws", "off");
  await save(page);
});

pageTest("the graph says what it leaves out", async (workspace, open) => {
  const users = Array.from({ length: 70 }, (_, number) => `  f${number}: {requires: cuda}\n`);
  workspace.write("tfconfig.yaml", `features:\n  cuda:\n${users.join("")}`);
  const page = await open(await workspace.serve());
  await row(page, "cuda").locator("th").click();
  await page.click("#show-graph");
  await see(page, "#graph p", "Only 39 of the 70 features around cuda are drawn");
  assert.equal(await page.locator("#graph .node").count(), 40);
  await button(page, "Draw all").click();
  assert.equal(await page.locator("#graph .node").count(), 71);
});
